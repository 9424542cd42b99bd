// The scenarios in the folder, and what to do when the files or the server are not as they were.

import type { ReactNode } from "react";
import { call } from "../api";
import { open, revert, save, saveAs } from "../model/files";
import { useStore } from "../model/store";
import { adopt, inTurn, prevail } from "../model/sync";
import type { Everything, FoundScenario } from "../protocol";
import { useAnswer } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/notices";
import { Prose, rove } from "../ui/parts";

export function FileList({ title, onOpen }: { title?: string; onOpen?: () => void }): ReactNode {
  const { reply, error } = useAnswer<FoundScenario[]>("scenarios", {});
  if (!reply?.length)
    return (
      !title && (
        <p className="muted">{error ?? (reply && "There is no scenario in this folder.")}</p>
      )
    );
  return (
    <div className="files" onKeyDown={rove}>
      {title && <h3>{title}</h3>}
      {reply.map(({ files, kind, unsaved }) => (
        <button key={files.join()} className="entry" onClick={() => (onOpen?.(), void open(files))}>
          <span className="title">{files.join(" + ")}</span>
          {kind !== "native" && <span className="chip">C# toolkit</span>}
          {unsaved && <span className="chip">unsaved work</span>}
        </button>
      ))}
    </div>
  );
}

export function Banner({ text, children }: { text: string; children?: ReactNode }): ReactNode {
  return (
    <div className="banner" role="alert">
      <Icon name="alert" />
      <p>
        <Prose text={text} />
      </p>
      {children}
    </div>
  );
}

export function FileTrouble(): ReactNode {
  const [trouble, status] = [useStore((state) => state.trouble), useStore((state) => state.status)];
  const takeTheirs = async (): Promise<void> => adopt(await call<Everything>("everything"));
  if (trouble?.code === "behind") {
    return (
      <Banner text={trouble.message}>
        <button onClick={() => void attempt(() => inTurn(takeTheirs))}>Take that one</button>
        <button onClick={() => void attempt(() => inTurn(prevail))}>Keep this one</button>
      </Banner>
    );
  }
  if (trouble?.code === "offline") {
    return (
      <Banner
        text={`${trouble.message} Your edits are kept in this browser. Start it again, and they will be sent.`}
      />
    );
  }
  if (trouble) return <Banner text={`Unsaved work is not being kept. ${trouble.message}`} />;
  return (
    status.changed_on_disk && (
      <Banner text={`${status.files.join(" or ")} has changed on disk.`}>
        <button onClick={() => void revert()}>Load that version</button>
        <button onClick={() => void saveAs()}>Save mine as…</button>
        {status.native && <button onClick={() => void save()}>Overwrite it…</button>}
      </Banner>
    )
  );
}
