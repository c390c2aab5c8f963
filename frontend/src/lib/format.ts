// Numbers, lists and times, in the reader's language.

import { plural } from "@lingui/core/macro";
import { locale } from "./i18n";

/** "Ada, Bo and Cy". */
export const listOf = (words: string[]) => new Intl.ListFormat(locale()).format(words);

export const formatNumber = (number: number) => number.toLocaleString(locale());

/** "+12", "−12". */
export const signed = (change: number) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

export const formatDate = (time: string | number | Date, options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(locale(), options).format(new Date(time));

const MOMENT = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" } as const;

/** "15 Jan, 09:00", in the device's time zone and on one line. */
export const formatMoment = (time: string | number) => formatDate(time, MOMENT).replaceAll(" ", "\u00a0");

/** "Fri 15 Jan, 09:00 CET", for a time at which people in several zones meet. */
export const formatAppointment = (time: string) =>
  formatDate(time, { ...MOMENT, weekday: "short", timeZoneName: "short" });

/** A length of time in its largest unit: "3 days", "47 hours". */
export function duration(seconds: number) {
  const whole = (unit: number) => (seconds >= 2 * unit || seconds === unit ? Math.floor(seconds / unit) : 0);
  const [days, hours, minutes] = [86_400, 3600, 60].map(whole);
  if (days) return plural(days, { one: "# day", other: "# days" });
  if (hours) return plural(hours, { one: "# hour", other: "# hours" });
  if (minutes) return plural(minutes, { one: "# minute", other: "# minutes" });
  const count = Math.max(0, Math.floor(seconds));
  return plural(count, { one: "# second", other: "# seconds" });
}
