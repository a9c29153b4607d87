import { conceptName, counted, percent } from "../views/text.ts";
import type { Concept } from "./protocol.ts";

const roles = ["With", "Above", "Below", "Left of", "Right of", "Aligned", "Close", "Far"];

/** The degree of each role from one concept to those that share a photo with it. */
export function RoleTable({ concept, onChoose }: { concept: Concept; onChoose(id: string): void }) {
  const { id, photos = 0, frequency = 0, alone = 0, companions = [] } = concept;
  return (
    <div class="roles">
      <h4>{conceptName(id)}</h4>
      <p class="soft">
        In {counted(photos, "photo")}, or {percent(frequency)}; alone in {percent(alone)} of them. “With” is how much
        more often than chance two appear together. The rest are shares of the photos with both.
      </p>
      <div class="scroll">
        <table aria-label={`Roles of ${conceptName(id)}`}>
          <thead>
            <tr>
              {["Concept", "Photos", ...roles].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {companions.map((other) => (
              <tr key={other.id}>
                <th scope="row">
                  <button type="button" class="link" onClick={() => onChoose(other.id)}>
                    {conceptName(other.id)}
                  </button>
                </th>
                <td>{other.photos}</td>
                {[other.with, ...other.spatial].map((degree, role) => (
                  <td key={roles[role]} style={{ "--degree": degree }}>
                    {degree.toFixed(2)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
