import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { address } from "@/lib/address";
import { useWindowEvent } from "@/lib/hooks";
import { refetcher } from "@/server/cache";
import { Button } from "@/ui/button";
import { DialogButton } from "@/ui/dialog";
import { SITE_NAME } from "@/ui/title";
import { PreferencesDialog } from "./preferences-dialog";

const links = () => [
  { label: t`Play`, href: "/" },
  { label: t`New game`, href: "/new" },
  { label: t`Lobby`, href: "/lobby" },
  { label: t`Tournaments`, href: "/tournaments" },
  { label: t`Learn`, href: "/learn" },
  { label: t`Puzzles`, href: "/puzzles" },
  { label: t`Analysis`, href: "/analysis" },
  { label: t`Leaderboard`, href: "/leaderboard" },
  { label: t`Account`, href: "/account" },
  { label: t`About`, href: "/about" },
];

/** `children` are the pills that show on every page. */
export function Masthead({ children }: { children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  useWindowEvent("click", ({ target }) => (target as Element).closest(".menu-button") || setOpen(false));
  useWindowEvent("keydown", ({ key }) => key === "Escape" && setOpen(false));
  return (
    <header class="masthead">
      <a class="brand" translate={false} href="/">
        <img src="/icons/icon.svg" alt="" width="28" height="28" />
        <span class="site-name">{SITE_NAME}</span>
      </a>
      <Button
        class="menu-button"
        kind="quiet"
        icon="menu"
        label={t`Menu`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      />
      <nav aria-label={t`Site`}>
        {links().map(({ label, href }) => (
          <a key={href} href={href} aria-current={href === address.value.path ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <DialogButton
        kind="quiet"
        icon="settings"
        label={t`Preferences`}
        dialog={(close) => <PreferencesDialog onClose={close} />}
      />
      <Connection />
      {children}
    </header>
  );
}

/** Says why the page may be out of date. */
function Connection() {
  const trouble = refetcher.trouble.value;
  const words = {
    offline: t`No connection. Trying again…`,
    busy: t`The server is busy. Trying again…`,
    silent: t`The server is not answering. Trying again…`,
  };
  return (
    <div class="connection" role="status">
      {trouble && words[trouble]}
    </div>
  );
}
