import { t } from "@lingui/core/macro";

/** How to get notifications on an iPhone or iPad. */
export const HomeScreenSteps = () => (
  <>
    <p>{t`An iPhone or iPad shows notifications only for a site that is on its Home Screen.`}</p>
    <ol>
      <li>{t`Tap the browser’s Share button, then “Add to Home Screen”.`}</li>
      <li>{t`Open the site by its new icon.`}</li>
      <li>{t`Turn notifications on there, under Account.`}</li>
    </ol>
    <p class="muted small">
      {t`If your games are not there, sign in both here and there, under Account. This needs iOS 16.4 or later.`}
    </p>
  </>
);
