// Every page works without this. It adds live updates, shortcuts, dragging, branches that open in place, and drawings.
const LIVE_MS = 4000;

async function fetchPage(url) {
  const response = await fetch(url);
  if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

/** A part that someone is using is left alone. */
function isInUse(part) {
  // Text that came back with a refusal is the field's default, so any text counts, changed or not.
  const isFilled = (field) => field.checked || (field.matches('textarea') && field.value !== '');
  return part.contains(document.activeElement) || [...part.querySelectorAll('input, textarea')].some(isFilled);
}

async function refresh() {
  const parts = [...document.querySelectorAll('[data-live]')];
  if (parts.length === 0 || document.hidden) return;
  // Without the name of the card that is on show, the rest would be drawn around whichever is now first.
  const page = await fetchPage(document.querySelector('[data-here]')?.dataset.here ?? location.href);
  document.title = page.title;
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.outerHTML !== part.outerHTML && !isInUse(part)) part.replaceWith(fresh);
  }
}
setInterval(() => refresh().catch(() => {}), LIVE_MS);

addEventListener('keydown', (event) => {
  const { key, target, metaKey, ctrlKey, altKey } = event;
  if (key === 'Enter' && (metaKey || ctrlKey)) target.form?.requestSubmit(target.form.querySelector('button'));
  if (metaKey || ctrlKey || altKey || target.matches('textarea, select, input:not([type=radio], [type=checkbox])')) {
    return;
  }
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});

async function openBranch(link) {
  const item = link.closest('li');
  const shown = item.querySelector(':scope > .tree');
  if (shown) {
    shown.remove();
  } else {
    const level = (await fetchPage(link.href)).querySelector('.tree');
    if (link.matches('[data-more]')) return item.replaceWith(...level.children);
    if (!item.querySelector(':scope > .tree')) item.append(level);
  }
  link.setAttribute('aria-expanded', String(!shown));
}

addEventListener('click', (event) => {
  const link = event.target.closest('[data-branch], [data-more]');
  if (!link) return;
  event.preventDefault();
  openBranch(link).catch(() => location.assign(link.href));
});

let dragged = null;
addEventListener('dragstart', ({ target }) => {
  dragged = target.closest?.('.tile');
});
addEventListener('dragend', () => {
  dragged = null;
});
addEventListener('dragover', (event) => {
  if (dragged && event.target.closest('[data-release]')) event.preventDefault();
});
addEventListener('drop', (event) => {
  const lane = event.target.closest('[data-release]');
  const form = dragged?.querySelector('form');
  if (!lane || !form || lane.contains(form)) return;
  event.preventDefault();
  form.elements.release.value = lane.dataset.release;
  form.requestSubmit(form.querySelector('button'));
});

async function draw(sources) {
  const theme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'neutral';
  // Labels as plain SVG text, so that a diagram's author cannot put markup in the page.
  const secure = [
    'secure',
    'securityLevel',
    'startOnLoad',
    'maxTextSize',
    'maxEdges',
    'htmlLabels',
    'flowchart',
    'themeCSS',
  ];
  const plain = { htmlLabels: false, flowchart: { htmlLabels: false } };
  mermaid.initialize({
    theme,
    secure,
    ...plain,
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
  });
  for (const [place, source] of sources.entries()) {
    // One that cannot be drawn stays as its text.
    const drawing = await mermaid.render(`drawing-${place}`, source.textContent).catch(() => null);
    if (drawing) source.innerHTML = drawing.svg;
  }
}

const sources = [...document.querySelectorAll('[data-mermaid]')];
if (sources.length > 0) {
  const script = Object.assign(document.createElement('script'), {
    src: sources[0].dataset.mermaid,
    onload: () => draw(sources),
  });
  document.head.append(script);
}
