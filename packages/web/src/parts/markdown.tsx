import { raw } from 'hono/html';
import MarkdownIt from 'markdown-it';

/** Raw HTML stays text, and an image stays a link, since it would be fetched from elsewhere. */
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image');

/** A user's headings stand below the page's own. */
markdown.core.ruler.push('lower_headings', ({ tokens }) => {
  for (const token of tokens) if (token.type.startsWith('heading_')) token.tag = 'h3';
});

export function Markdown({ text }: { text: string }) {
  return <div class="prose">{raw(markdown.render(text))}</div>;
}
