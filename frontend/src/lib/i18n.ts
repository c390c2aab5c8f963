import { setupI18n } from "@lingui/core";

/** What Lingui's macros call. English needs no catalogue, because the build leaves each message where it stands. */
export const i18n = setupI18n({ locale: "en", locales: "en-GB", messages: { en: {} } });

/** For `Intl`. */
export const locale = () => i18n.locales ?? i18n.locale;
