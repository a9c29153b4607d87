import { home } from "../route.ts";
import { AddButtons } from "./AddPhotos.tsx";
import { Illustration } from "./Illustration.tsx";
import { Link } from "./Link.tsx";

export function Welcome() {
  return (
    <div class="welcome">
      <div class="pitch">
        <h2>Find your photos by what is where</h2>
        <p class="soft">
          Descry labels the sky, the water, the people and the rest of each photo, so that you can ask for the picture
          you remember.
        </p>
        <div class="drop-target">
          <span class="soft">Drop photos or folders anywhere, or</span>
          <AddButtons />
        </div>
        <small class="soft">
          Moving from another browser?{" "}
          <Link to={{ ...home, page: "library" }} class="link">
            Restore a backup
          </Link>
        </small>
      </div>
      <Illustration />
      <ul class="promises">
        <li>
          <h3>Nothing is uploaded</h3>
          <p class="soft">Photos are labelled in this browser, and the labels are kept here. There is no account.</p>
        </li>
        <li>
          <h3>Say where, and what not</h3>
          <p class="soft">
            Try “sky above water” or “grass in the bottom half, no people”. Each result shows why it matched.
          </p>
        </li>
        <li>
          <h3>You have the last word</h3>
          <p class="soft">
            Correct a label and it stays corrected. Point at a few examples to teach Descry a new word.
          </p>
        </li>
      </ul>
    </div>
  );
}
