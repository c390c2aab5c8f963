/** What the default export of a `*.page.tsx` gets. A page is made afresh at each navigation. */
export interface PageProps {
  /** The path's `:name` segments. */
  params: Record<string, string>;
  /** The address's query and fragment as they are now, so it follows `setQuery`. */
  query: URLSearchParams;
}
