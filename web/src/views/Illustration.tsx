import { Icon } from "./Icon.tsx";

const lake = "M96 252c34-26 120-32 196-24s124 26 104 52-118 40-204 32S66 276 96 252z";

function Tag({ x, y, text, lit }: { x: number; y: number; text: string; lit?: boolean }) {
  const width = text.length * 8 + 22;
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-12} width={width} height={24} rx={12} fill={lit ? "#ffd166" : "#10161cc7"} />
      <text y={4.5} text-anchor="middle" font-size={13} fill={lit ? "#1b2228" : "#fff"}>
        {text}
      </text>
    </g>
  );
}

/** A drawing of what Descry does, for the empty page. */
export function Illustration() {
  return (
    <figure class="illustration">
      <svg viewBox="0 0 480 360" role="img" aria-label="A landscape divided into labelled regions, with its lake lit">
        <path fill="#a9d8f5" d="M0 0h480v360H0z" />
        <circle cx="398" cy="66" r="26" fill="#fff3cf" />
        <path fill="#fff" opacity="0.85" d="M196 72a15 15 0 0 1 14-20 22 22 0 0 1 41-4 14 14 0 0 1 17 24z" />
        <g stroke="#fff" stroke-width="1.5" stroke-linejoin="round">
          <path fill="#7f97b3" d="M-4 170l70-62 40 30 62-50 84 76 62-48 74 52 42-22 54 36v90H-4z" />
          <path
            fill="#357a58"
            d="M-4 206l18-30 14 22 18-38 20 40 16-22 18 26 20-18 18 20 22-16 20 14 24-18 20 16 24-12 20 14 22-22 18 20 20-34 20 32 18-24 18 22 20-40 22 40 16-24 22 26 20-22v186H-4z"
          />
          <path fill="#8dbb62" d="M-4 318c80-14 130 14 236 14s160-34 252-20v52H-4z" />
        </g>
        <path fill="#2b8cbe" stroke="#ffd166" stroke-width="3" d={lake} />
        <Tag x={92} y={52} text="sky" />
        <Tag x={166} y={146} text="mountain" />
        <Tag x={434} y={240} text="tree" />
        <Tag x={40} y={330} text="grass" />
        <Tag x={240} y={270} text="water" lit />
      </svg>
      <figcaption>
        <Icon name="search" />
        water surrounded by trees
      </figcaption>
    </figure>
  );
}
