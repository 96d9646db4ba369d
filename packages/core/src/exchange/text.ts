export function paragraphs(texts: readonly string[]): string {
  return texts.filter(Boolean).join('\n\n');
}

export function withPlainNewlines(text: string): string {
  return text.replace(/\r+\n?/g, (ending) => (ending.endsWith('\n') ? '\n' : '\n'.repeat(ending.length)));
}

export function splitFrontMatter(text: string): { frontMatter: string | undefined; body: string } {
  const [whole = '', frontMatter] = /^---[ \t]*\n(?=[\w#"'])(.*?)\n---[ \t]*(?:\n|$)/s.exec(text) ?? [];
  return { frontMatter, body: text.slice(whole.length) };
}
