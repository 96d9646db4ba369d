import { createApp } from '@throughline/api';
import type { Instance, Log } from '@throughline/store';
import type { Hono } from 'hono';

/** The API with the pages beside it. They are loaded when first asked for, so they cost the API's cold start nothing. */
export function createSite(instance: Instance, log: Log): Hono {
  const app = createApp(instance, log);
  let pages: Promise<Hono> | undefined;
  app.get('/', (context) => context.redirect('/app'));
  app.all('/app/*', async (context) => {
    pages ??= import('./routes.tsx').then(({ createPages }) => createPages(instance));
    context.set('operation', 'page');
    return (await pages).fetch(context.req.raw);
  });
  return app;
}
