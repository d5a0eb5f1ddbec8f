/** What the bar and the cells' buttons say. */

import catalogue from "./words.json";

export type Words = typeof catalogue.de;
export const WORDS: Record<"de" | "ru", Words> = catalogue;

/** The text with these values for its `%1` and `%2`. */
export function fill(text: string, ...values: (string | number)[]): string {
  return text.replace(/%(\d)/g, (_, number: string) => String(values[Number(number) - 1]));
}
