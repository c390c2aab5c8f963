import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { Button, type ButtonProps } from "./button";
import { Dialog } from "./dialog";
import { toast } from "./toast";

type CopyProps = Omit<ButtonProps, "onClick"> & {
  text: string | (() => string | Promise<string>);
  /** Names the text for screen readers: "Link". */
  what: string;
  /** What the toast says: "Link copied." */
  done: string;
};

/** Copies text, or shows it selected where the browser will not. */
export function CopyButton({ text, what, done, ...props }: CopyProps) {
  const [uncopied, setUncopied] = useState<string | null>(null);
  async function copy() {
    const value = typeof text === "string" ? text : await text();
    try {
      await navigator.clipboard.writeText(value);
      toast(done);
    } catch {
      setUncopied(value);
    }
  }
  return (
    <>
      <Button {...props} onClick={copy} />
      {uncopied !== null && (
        <Dialog title={t`Copy this`} onClose={() => setUncopied(null)}>
          <textarea
            readOnly
            autofocus
            rows={3}
            aria-label={what}
            value={uncopied}
            onFocus={(event) => event.currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}

/** Opens the device's share sheet for a link. Where the browser has none, it draws nothing. */
export function ShareButton({ title, url }: { title: string; url: string }) {
  // Closing the share sheet rejects, and is no failure.
  const share = () => navigator.share({ title, url }).catch(() => {});
  return "share" in navigator ? <Button icon="link" onClick={share}>{t`Share`}</Button> : null;
}

/** Hands the player a file to save. */
export function download(name: string, content: Blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // Safari reads it only once the player has agreed
}
