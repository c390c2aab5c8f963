import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import { LinkButton } from "@/ui/button";
import { CopyButton } from "@/ui/copy";
import { Dialog } from "@/ui/dialog";

/** Shows a game's record, to copy or save. */
export function RecordDialog({ text, fileName, onClose }: { text: string; fileName: string; onClose(): void }) {
  const file = useMemo(() => URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" })), [text]);
  useEffect(() => () => URL.revokeObjectURL(file), [file]);
  return (
    <Dialog title={t`Record`} onClose={onClose}>
      <textarea class="small" readOnly rows={12} aria-label={t`The game as text`} translate={false} value={text} />
      <div class="row end">
        <CopyButton icon="copy" text={text} what={t`Record`} done={t`Record copied.`}>{t`Copy`}</CopyButton>
        <LinkButton kind="primary" icon="download" href={file} download={fileName}>{t`Download`}</LinkButton>
      </div>
    </Dialog>
  );
}
