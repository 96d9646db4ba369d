/** The most that the server gives at once. */
export const PAGE_SIZE = 200;

interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/**
 * Every item of a list, a page at a time.
 * @example for await (const node of paged((page) => client.list_nodes({ status: 'todo', ...page }))) {}
 */
export async function* paged<Item>(
  list: (page: { limit: number; cursor?: string }) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await list({ limit: PAGE_SIZE, cursor });
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

export async function allOf<Item>(list: Parameters<typeof paged<Item>>[0]): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of paged(list)) items.push(item);
  return items;
}
