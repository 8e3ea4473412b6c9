// The site's only script. The URL is its whole state, and text only ever reaches the page as `textContent`.
import { cellText, PAGE_SIZE, select, type TableRow } from './query.ts';

declare const attemptRows: TableRow[];

const one = <T extends Element>(selector: string, parent: ParentNode = document): T =>
  parent.querySelector(selector) as T;
const form = one<HTMLFormElement>('#filters');
const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')];
const headers = [...document.querySelectorAll<HTMLElement>('th[data-sort]')];
const [previous, next] = [one<HTMLButtonElement>('#previous'), one<HTMLButtonElement>('#next')];
const body = one('tbody');
const template = one('tr', body);
let page = 1;

function show(): void {
  const query = new URLSearchParams(location.search);
  const rows = select(attemptRows, query);
  const pages = Math.max(1, Math.ceil(rows.length / PAGE_SIZE));
  page = Math.min(pages, Math.max(1, Math.floor(Number(query.get('page'))) || 1));
  const first = (page - 1) * PAGE_SIZE;
  const shown = rows.slice(first, first + PAGE_SIZE);
  body.replaceChildren(...shown.map(render));
  const [from, to, found, all] = [first + 1, first + shown.length, rows.length, attemptRows.length].map((amount) =>
    amount.toLocaleString('en-US'),
  );
  const range = pages > 1 ? `, showing ${from} to ${to}` : '';
  one('#count').textContent = rows.length > 0 ? `${found} of ${all} attempts${range}` : explainEmpty(query);
  one<HTMLElement>('#clear').hidden = rows.length > 0;
  one<HTMLElement>('#paging').hidden = pages === 1;
  [previous.disabled, next.disabled] = [page === 1, page === pages];
  for (const field of fields) field.value = query.get(field.name) ?? '';
  for (const header of headers) {
    const orders = { [`${header.dataset.sort}`]: 'ascending', [`-${header.dataset.sort}`]: 'descending' };
    header.ariaSort = new Map(Object.entries(orders)).get(query.get('sort') ?? '') ?? null;
  }
}

/** An address may name what this study does not have. */
function explainEmpty(query: URLSearchParams): string {
  const hints = [...form.querySelectorAll('select')].flatMap(({ name, options }) => {
    const [asked, known] = [query.get(name), [...options].map(({ value }) => value).filter(Boolean)];
    if (!asked || known.includes(asked)) return [];
    return `No attempt has the ${name === 'check' ? 'failed check' : name} “${asked}”.${known.length > 0 ? ` Choose from: ${known.join(', ')}.` : ''}`;
  });
  return hints.join(' ') || 'No attempt matches.';
}

function render({ href, title = '', tone, sign, cells }: TableRow): Node {
  const row = template.cloneNode(true) as Element;
  for (const [at, slot] of row.querySelectorAll('[data-cell]').entries()) {
    slot.textContent = cellText(cells[at]);
    slot.classList.toggle('quiet', cells[at]?.[1] === null);
  }
  one('small', row).textContent = title;
  one('a', row).setAttribute('href', href);
  Object.assign(one('.sign', row), { className: `sign ${tone}`, textContent: sign });
  return row;
}

/** A search is one entry in the history, so that Back undoes all of its letters, and nothing else. */
function go(changes: Record<string, string>, isTyping = false): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries({ page: '', ...changes })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history[isTyping && history.state?.isTyping ? 'replaceState' : 'pushState']({ isTyping }, '', url);
  show();
}

function turn(by: number): void {
  go({ page: `${page + by}` });
  form.scrollIntoView();
}

for (const field of fields)
  field.addEventListener('input', () => go({ [field.name]: field.value }, field.name === 'q'));
for (const header of headers) {
  const button = one<HTMLButtonElement>('button', header);
  button.disabled = false;
  button.onclick = () => go({ sort: `${header.ariaSort === 'ascending' ? '-' : ''}${header.dataset.sort}` });
}
previous.onclick = () => turn(-1);
next.onclick = () => turn(1);
form.onsubmit = (event) => event.preventDefault();
addEventListener('popstate', show);
show();
