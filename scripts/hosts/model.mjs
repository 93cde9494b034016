// Plays a model in the four hosts' APIs. It calls a script's tools in order, and then ends its turn.
import { createServer } from "node:http";

const FINAL = "The task is mine.";
const items = (value) => (Array.isArray(value) ? value : []);

// For each API: the tools on offer, how many results have come back, and the events of a turn that makes `call` or ends.
const APIS = {
  "/v1/messages": {
    tools: (body) => items(body.tools),
    answered: (body) => body.messages.flatMap((each) => items(each.content)).filter((block) => block.type === "tool_result").length,
    events: (call) => [
      { type: "message_start", message: { id: `m_${call?.id}`, role: "assistant", content: [], usage: { input_tokens: 1 } } },
      {
        type: "content_block_start",
        index: 0,
        content_block: call ? { type: "tool_use", id: call.id, name: call.name, input: {} } : { type: "text", text: "" },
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
    tools: (body) => items(body.tools).flatMap((group) => (group.tools ? group.tools.map(({ name }) => ({ name, namespace: group.name })) : [group])),
    answered: (body) => items(body.input).filter((item) => item.type === "function_call_output").length,
    events: (call) => [
      { type: "response.created", response: { id: "r" } },
      {
        type: "response.output_item.done",
        item: call
          ? { type: "function_call", call_id: call.id, ...call }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text: FINAL }] },
      },
      { type: "response.completed", response: { id: "r", usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ],
  },
  "/v1/chat/completions": {
    tools: (body) => items(body.tools).map((tool) => tool.function),
    answered: (body) => body.messages.filter((each) => each.role === "tool").length,
    events: (call) => {
      const delta = call ? { tool_calls: [{ index: 0, id: call.id, type: "function", function: call }] } : { content: FINAL };
      return [{ choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }], usage: { prompt_tokens: 1, completion_tokens: 1 } }];
    },
  },
  ":streamGenerateContent": {
    tools: (body) => items(body.tools).flatMap((group) => items(group.functionDeclarations)),
    answered: (body) => body.contents.flatMap((each) => items(each.parts)).filter((part) => part.functionResponse).length,
    events: (call) => {
      const part = call ? { functionCall: { name: call.name, args: JSON.parse(call.arguments) } } : { text: FINAL };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1 } }];
    },
  },
};

/**
 * Each step is the end of a tool's name and a function from the request's text to its arguments.
 * Resolves to the model's address, everything that it was sent, the tools that it was offered, and a way to stop it.
 */
export function startModel(...steps) {
  const tools = new Set();
  const heard = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const api = Object.entries(APIS).find(([path]) => request.url.split("?")[0].endsWith(path))?.[1];
    if (!api || !text) return response.writeHead(404).end();
    heard.push(text);
    const body = JSON.parse(text);
    api.tools(body).forEach(({ name }) => tools.add(name));
    const turn = api.answered(body);
    const [tool, args] = steps[turn] ?? [];
    const offered = tool && api.tools(body).find(({ name }) => name?.match(`(^|_)${tool}$`));
    const call = offered && { id: `call_${turn}`, name: offered.name, namespace: offered.namespace, arguments: JSON.stringify(args(text)) };
    const frames = api.events(call).map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(frames.join(""));
  });
  return new Promise((resolve) =>
    server.listen(0, "127.0.0.1", () =>
      resolve({ url: `http://127.0.0.1:${server.address().port}`, heard, tools, stop: () => server.close() }),
    ),
  );
}
