/**
 * Sets someone's text apart in a prompt, unchanged. The fence is longer than any run of backticks in the text,
 * so nothing in it can close the fence and pose as part of the prompt.
 */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** A short text, such as a name, kept on the line that it is put on. */
export function inline(text: string): string {
  return JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, ' ');
}
