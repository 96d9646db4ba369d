import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';

/** Answers one message, in the protocol that it came in, through a server that is made for it alone. */
export async function exchange(request: Request, parsedBody: unknown, createServer: () => Server): Promise<Response> {
  if (request.method === 'POST' && (await isLegacyRequest(request, parsedBody))) {
    // The SDK's own fallback answers 2025 clients with an event stream, which costs both sides more than the call.
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await createServer().connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }
  // Lambda cannot stream through an HTTP API, so there is nothing to subscribe to, and a reply is read whole.
  const response = await createMcpHandler(createServer, { maxSubscriptions: 0 }).fetch(request, { parsedBody });
  return new Response(response.body && (await response.arrayBuffer()), response);
}
