import { html, raw } from 'hono/html';
import type { JsonSchema, OpenApiDocument, OperationEntry } from './openapi.ts';

type Markup = ReturnType<typeof html>;
type Part = JsonSchema | boolean | undefined;

const STYLE = `
:root { color-scheme: light dark; --line: #8883; --quiet: light-dark(#5b6070, #a0a6b6); --link: light-dark(#4550c4, #a3abff); }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; display: grid; grid-template-columns: 15rem minmax(0, 54rem); gap: 2.5rem; }
nav { position: sticky; top: 0; height: 100vh; overflow: auto; box-sizing: border-box; padding: 1rem 1.25rem; border-right: 1px solid var(--line); font-size: 13px; }
nav a, nav b { display: block; } nav b { margin-top: 1rem; } nav b, h2 { text-transform: capitalize; }
main { padding: 1rem 1rem 4rem 0; } section { border-top: 1px solid var(--line); padding-bottom: 1rem; }
a { color: var(--link); text-decoration: none; } h3 { margin-bottom: .25rem; } h4 { margin: 1rem 0 .25rem; color: var(--quiet); }
code { font: 13px ui-monospace, monospace; overflow-wrap: anywhere; } ul { margin: 0; padding-left: 1.25rem; } small { color: var(--quiet); font-size: 13px; }
@media (max-width: 50rem) { body { display: block; } nav { display: none; } main { padding: 1rem; } }`;

function joined(parts: Markup[], between: string): Markup {
  return html`${parts.map((part, at) => html`${at > 0 ? between : ''}${part}`)}`;
}

/** Descriptions mark names with backticks. */
function prose(text = ''): Markup {
  return html`${text.split('`').map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

function typeOf(schema: Part | Part[]): Markup {
  if (typeof schema !== 'object' || Array.isArray(schema)) return html`any`;
  const name = schema.$ref?.split('/').pop();
  if (name) return html`<a href="#${name}">${name}</a>`;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return joined(choices.map(typeOf), ' or ');
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) {
    const shown = values.map((value) => html`<code>${String(value)}</code>`);
    return joined(shown, ', ');
  }
  return schema.type === 'array' ? html`list of ${typeOf(schema.items)}` : html`${schema.type ?? 'any'}`;
}

function field(name: string, schema: Part, isRequired: boolean): Markup {
  const { description, default: fallback, maxLength, maxItems } = typeof schema === 'object' ? schema : {};
  const most = maxLength ?? maxItems;
  const notes = [
    isRequired ? '' : ', optional',
    fallback === undefined ? '' : `, default ${JSON.stringify(fallback)}`,
    most ? `, at most ${most}` : '',
  ];
  return html`<li><code>${name}</code> <small>${typeOf(schema)}${notes}</small> ${prose(description)}${fieldsIn(schema)}</li>`;
}

function fieldsIn(schema: Part | Part[]): Markup {
  if (typeof schema !== 'object' || Array.isArray(schema)) return html``;
  if (!schema.properties) return html`${fieldsIn(schema.items)}${(schema.anyOf ?? schema.oneOf)?.map(fieldsIn)}`;
  const isRequired = (name: string): boolean => schema.required?.includes(name) ?? false;
  return html`<ul>${Object.entries(schema.properties).map(([name, each]) => field(name, each, isRequired(name)))}</ul>`;
}

function shapeOf(content: Record<string, { schema: JsonSchema }> = {}): Markup {
  return html`${Object.entries(content).map(([type, { schema }]) =>
    schema.properties ? fieldsIn(schema) : html`<div>${typeOf(schema)} <small>${type}</small>${fieldsIn(schema)}</div>`,
  )}`;
}

function operationSection(
  route: string,
  { operationId, summary, description, parameters = [], requestBody, responses }: OperationEntry,
): Markup {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const status = '201' in responses ? '201' : '200';
  return html`<section id="${operationId}">
    <h3>${operationId}</h3><code>${route}</code>
    <p>${prose(summary)} <small>${description}</small></p>
    ${query.length > 0 ? html`<h4>Query</h4><ul>${query.map(({ name, schema, required }) => field(name, schema, required))}</ul>` : ''}
    ${requestBody ? html`<h4>Body</h4>${shapeOf(requestBody.content)}` : ''}
    <h4>Reply ${status}</h4>${shapeOf(responses[status]?.content)}
  </section>`;
}

/** The OpenAPI document as one page, with no script and nothing fetched from elsewhere. */
export function referencePage({ info, tags, paths, webhooks, components }: OpenApiDocument): Markup {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, entry]) => ({ route: `${method.toUpperCase()} ${path}`, entry })),
  );
  const groups = tags.map(({ name }) => ({ name, members: routes.filter(({ entry }) => entry.tags?.includes(name)) }));
  return html`<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${info.title} API</title><style>${raw(STYLE)}</style></head>
<body>
  <nav aria-label="Operations">
    ${groups.map(({ name, members }) => html`<b>${name}</b>${members.map(({ entry }) => html`<a href="#${entry.operationId}">${entry.operationId}</a>`)}`)}
    <b><a href="#events">Events</a></b><b><a href="#schemas">Schemas</a></b>
  </nav>
  <main>
    <h1>${info.title} API</h1>
    <p>${info.description} Send <code>Authorization: Bearer &lt;key&gt;</code>. A refusal is a <a href="#Problem">Problem</a>.
      Any write takes an <code>Idempotency-Key</code> header. This page is drawn from <a href="openapi.json">openapi.json</a>.</p>
    ${groups.map(({ name, members }) => html`<h2>${name}</h2>${members.map(({ route, entry }) => operationSection(route, entry))}`)}
    <h2 id="events">Events</h2>
    <p>The feed and webhooks carry an <a href="#Event">Event</a>. Its <code>data</code> depends on its type.</p>
    ${Object.entries(webhooks).map(
      ([type, { post }]) =>
        html`<section><h3>${type}</h3><p>${prose(post.summary)}</p>${fieldsIn(post.requestBody?.content['application/json']?.schema.properties?.data)}</section>`,
    )}
    <h2 id="schemas">Schemas</h2>
    ${Object.entries(components.schemas)
      .sort(([a], [b]) => a.localeCompare(b))
      .map(
        ([name, schema]) =>
          html`<section id="${name}"><h3>${name}</h3><p>${prose(schema.description)}</p>${fieldsIn(schema)}</section>`,
      )}
  </main>
</body>
</html>`;
}
