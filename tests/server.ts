// A static file server that hosts a directory under a URL sub-path.

import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const SUB_PATH = "/some/directory";

export interface StaticServer {
  /** The base URL, including the sub-path and a trailing slash. */
  url: string;
  /** The path of each request received, relative to the sub-path. */
  requestedPaths: string[];
  /** Replaces the response for each path that it holds, relative to the sub-path. */
  overrides: Map<string, (response: ServerResponse) => void>;
  stop: () => void;
}

/** Serves `directory` on an ephemeral loopback port, so that concurrent tests do not conflict. */
export async function startServer(directory: string): Promise<StaticServer> {
  const [handleRequest, requestedPaths] = [sirv(directory, { dev: true }), [] as string[]];
  const overrides: StaticServer["overrides"] = new Map();
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    requestedPaths.push((request.url = request.url.slice(SUB_PATH.length)));
    // GitHub Pages sends the same header.
    response.setHeader("Cache-Control", "max-age=600");
    const override = overrides.get(request.url);
    if (override) override(response);
    else handleRequest(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`;
  return { url, requestedPaths, overrides, stop: () => server.close().closeAllConnections() };
}
