// Plays a model in the four hosts' APIs. It calls one tool once, and when it has the result it ends its turn.
import { createServer } from "node:http";

const FINAL = "The task is mine.";
const items = (value) => (Array.isArray(value) ? value : []);

// For each API: the tools on offer, whether a result has come back, and the events of a turn that makes `call` or ends.
const APIS = {
  "/v1/messages": {
    tools: (body) => items(body.tools),
    answered: (body) => body.messages.some((each) => items(each.content).some((block) => block.type === "tool_result")),
    events: (call) => [
      { type: "message_start", message: { id: "m", role: "assistant", content: [], usage: { input_tokens: 1 } } },
      {
        type: "content_block_start",
        index: 0,
        content_block: call ? { type: "tool_use", id: "call", name: call.name, input: {} } : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: call ? { type: "input_json_delta", partial_json: call.arguments } : { type: "text_delta", text: FINAL },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ],
  },
  "/v1/responses": {
    tools: (body) => items(body.tools).flatMap((group) => items(group.tools).map(({ name }) => ({ name, namespace: group.name }))),
    answered: (body) => items(body.input).some((item) => item.type === "function_call_output"),
    events: (call) => [
      { type: "response.created", response: { id: "r" } },
      {
        type: "response.output_item.done",
        item: call
          ? { type: "function_call", call_id: "call", ...call }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text: FINAL }] },
      },
      { type: "response.completed", response: { id: "r" } },
    ],
  },
  "/v1/chat/completions": {
    tools: (body) => items(body.tools).map((tool) => tool.function),
    answered: (body) => body.messages.some((each) => each.role === "tool"),
    events: (call) => {
      const delta = call ? { tool_calls: [{ index: 0, id: "call", type: "function", function: call }] } : { content: FINAL };
      return [{ choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] }];
    },
  },
  ":streamGenerateContent": {
    tools: (body) => items(body.tools).flatMap((group) => items(group.functionDeclarations)),
    answered: (body) => body.contents.some((each) => items(each.parts).some((part) => part.functionResponse)),
    events: (call) => {
      const part = call ? { functionCall: { name: call.name, args: JSON.parse(call.arguments) } } : { text: FINAL };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    },
  },
};

/** Resolves to its address, everything that it was sent, and a way to stop it. */
export function startModel(tool, args) {
  const heard = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const api = Object.entries(APIS).find(([path]) => request.url.split("?")[0].endsWith(path))?.[1];
    if (!api || !text) return response.writeHead(404).end();
    heard.push(text);
    const body = JSON.parse(text);
    const offered = api.answered(body) ? undefined : api.tools(body).find(({ name }) => name?.endsWith(tool));
    const call = offered && { name: offered.name, namespace: offered.namespace, arguments: JSON.stringify(args) };
    const frames = api.events(call).map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(frames.join(""));
  });
  return new Promise((resolve) =>
    server.listen(0, "127.0.0.1", () =>
      resolve({ url: `http://127.0.0.1:${server.address().port}`, heard, stop: () => server.close() }),
    ),
  );
}
