import { useRef, useState } from "preact/hooks";
import { saveFile } from "../export/save.ts";
import type { Folders } from "../intake/folders.ts";
import { hasHandles } from "../intake/handles.ts";
import { BrowserLibrary } from "../library/browser.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { Reconnect } from "../views/Reconnect.tsx";
import { byteSize, counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import "./keeping.css";

/** Where the library lies, how much room it takes, and its backups. */
export function Keeping() {
  const { library, folders } = useWorkspace();
  return (
    <div class="keeping">
      <h2>Your library</h2>
      {library instanceof BrowserLibrary && folders ? (
        <>
          <Storage library={library} />
          <FollowedFolders folders={folders} />
          <Backups library={library} />
        </>
      ) : (
        <section>
          <h3>Kept by the descry command</h3>
          <p>
            This page shows the library of <code>descry serve</code>, and each edit is stored there as you make it.
          </p>
          <p>
            <code>descry backup FILE</code> writes it to one file, which a browser can restore.{" "}
            <code>descry restore FILE</code> merges in a browser’s backup.
          </p>
        </section>
      )}
    </div>
  );
}

function Storage({ library }: { library: BrowserLibrary }) {
  const [asked, setAsked] = useState(false);
  const { value, error } = useAnswer(async () => {
    const { total } = await library.ask("list", { offset: 0, limit: 0 });
    const estimate: StorageEstimate & { usageDetails?: { indexedDB?: number } } = await navigator.storage.estimate();
    return { total, ...estimate, persisted: await navigator.storage.persisted() };
  }, [library.revision.value, asked]);
  if (!value) return <Alert cause={error} />;
  const { total, usage = 0, quota = 1, usageDetails, persisted } = value;
  const own = usageDetails?.indexedDB;
  return (
    <section>
      <h3>Storage</h3>
      <dl class="figures">
        <Figure name="Photos" value={total.toLocaleString("en-GB")} />
        <Figure name="Originals at hand" value={Math.min(library.originals.size, total).toLocaleString("en-GB")} />
        <Figure name="Storage used" value={byteSize(own ?? usage)} />
        {own !== undefined && total > 0 && <Figure name="For each photo" value={byteSize(own / total)} />}
      </dl>
      <meter aria-label="Share of the allowed storage in use" value={usage / quota} />
      <p class="soft">
        Descry keeps labels, edits and thumbnails, and never a copy of your files. With the app itself it takes{" "}
        {byteSize(usage)} of the {byteSize(quota)} that this browser allows.
      </p>
      {persisted ? (
        <p>The browser has agreed to keep the library, even when the disk runs low.</p>
      ) : (
        <p>
          The browser may clear the library if the disk runs low, so keep a backup.{" "}
          {asked ? (
            "It has declined to promise more; bookmarking this page often changes its mind."
          ) : (
            <button type="button" class="link" onClick={() => navigator.storage.persist().then(() => setAsked(true))}>
              Ask it not to
            </button>
          )}
        </p>
      )}
    </section>
  );
}

function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <dt class="soft">{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function FollowedFolders({ folders }: { folders: Folders }) {
  const action = useAction();
  const all = folders.all.value;
  return (
    <section>
      <h3>Folders</h3>
      <p class="soft">
        {hasHandles
          ? "Descry follows each folder that you add: it finds the originals again on your next visit, and labels what is new."
          : "This browser cannot remember a folder. Choose it again to reach the originals, and to label what is new."}{" "}
        Photos are known by their content, so they can be moved or renamed.
      </p>
      <ul>
        {all.map((folder) => (
          <li key={folder.key} class="row">
            <Icon name="folder" />
            <strong class="grow clipped">{folder.handle.name}</strong>
            {!folder.allowed && <Reconnect folder={folder} />}
            <button type="button" class="link" onClick={() => action.run(() => folders.forget(folder))}>
              Stop following
            </button>
          </li>
        ))}
      </ul>
      {all.some((folder) => folder.allowed) && (
        <div class="row">
          <button type="button" class="button" onClick={() => action.run(() => folders.look())}>
            Look for new photos
          </button>
        </div>
      )}
      <Alert cause={action.error} />
    </section>
  );
}

function Backups({ library }: { library: BrowserLibrary }) {
  const action = useAction();
  const input = useRef<HTMLInputElement>(null);
  const [share, setShare] = useState<number>();
  const [outcome, setOutcome] = useState<string[]>([]);

  const carry = (work: () => Promise<string[]>) =>
    action.run(async () => {
      setOutcome([]);
      setShare(0);
      setOutcome(await work().finally(() => setShare(undefined)));
    });
  // Progress comes by a channel of its own, and so may come after the end.
  const advance = (next: number) => setShare((before) => (before === undefined ? undefined : next));

  async function backUp() {
    const backup = await library.backUp(advance);
    saveFile(backup, `descry-${new Date().toLocaleDateString("sv")}.descry`);
    return [`Saved a backup of ${byteSize(backup.size)}.`];
  }

  async function restore(file: File) {
    const { photos, failures } = await library.restore(file, advance).catch((thrown) => {
      throw new Error(`cannot restore ${file.name}: ${thrown.message}`);
    });
    return [`Restored ${counted(photos, "photo")}.`, ...failures.map((cause) => `Left out: ${cause}`)];
  }

  return (
    <section>
      <h3>Backup</h3>
      <p class="soft">
        One file holds the labels, thumbnails, edits, words and saved searches. It moves a library to another browser,
        or to and from the descry command. Restoring adds to what is here, and removes nothing.
      </p>
      <div class="row">
        <button type="button" class="button primary" onClick={() => carry(backUp)}>
          <Icon name="download" />
          Save a backup
        </button>
        <button type="button" class="button" onClick={() => input.current?.click()}>
          <Icon name="upload" />
          Restore a backup
        </button>
        <input
          ref={input}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) void carry(() => restore(file));
            currentTarget.value = "";
          }}
        />
      </div>
      {share !== undefined && <progress aria-label="The backup" value={share} />}
      <div role="status">
        {outcome.map((line, i) => (
          <p key={i}>{line}</p>
        ))}
      </div>
      <Alert cause={action.error} />
    </section>
  );
}
