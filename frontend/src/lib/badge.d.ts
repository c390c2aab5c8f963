// Safari 16.4 has app badges, which the browser's types of its time lack. Firefox has none.
interface Navigator {
  setAppBadge?(count?: number): Promise<void>;
}
