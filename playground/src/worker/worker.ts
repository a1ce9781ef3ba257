// Compiles off the page's thread.

import { build } from "./build.ts";
import type { Cursor, Job, Reply, Request, Services } from "./protocol.ts";
import { queries } from "./queries.ts";

const services: Services = { build, ...queries };

function answer({ service, argument }: Request): Reply {
  try {
    return { result: services[service](argument as Job & Cursor) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : `${error}` };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => postMessage(answer(data)));
postMessage("ready" satisfies Reply);
