// What a runner has each host do: the model's script, and the check of what came of it.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

// How each host's model writes a file and runs a command.
const TOOLS = {
  "claude-code": { write: ["Write", () => ({ file_path: "greeting.txt", content: "hello\n" })], shell: (command) => ["Bash", () => ({ command })] },
  codex: { write: ["exec_command", () => ({ cmd: "echo hello >greeting.txt" })], shell: (cmd) => ["exec_command", () => ({ cmd })] },
  "gemini-cli": {
    write: ["write_file", () => ({ file_path: "greeting.txt", content: "hello\n" })],
    shell: (command) => ["run_shell_command", () => ({ command })],
  },
  opencode: {
    write: ["write", () => ({ filePath: "greeting.txt", content: "hello\n" })],
    shell: (command) => ["bash", () => ({ command, description: "Run it" })],
  },
};

const last = (pattern, text) => [...text.matchAll(pattern)].at(-1)?.[1];

async function until(look) {
  for (let tries = 0; tries < 60; tries++) {
    const found = await look();
    if (found) return found;
    await pause(1000);
  }
  assert.fail("nothing had ended after a minute");
}

export const ERRANDS = {
  attempt(runtime, call) {
    const { write, shell } = TOOLS[runtime];
    const deliver = (text) => ({
      op: "delivery.submit_and_request_review",
      session_id: last(/takes session_id (\w+)/g, text),
      fence: 1,
      summary: "Greeted",
      head: last(/made=([0-9a-f]{40})/g, text),
    });
    const commands = ["sh verify.sh", "git add greeting.txt", "git commit -qm Greet", "git log -1 --format=made=%H"];
    return {
      steps: [write, ...commands.map(shell), ["work_command", deliver]],
      async check() {
        const { context: expectedContext } = await call("app_get_connection_info", {});
        const members = [{ name: "dev", role: "developer", runtime }];
        await call("task.create", { title: "Greet" });
        await call("team_create", { expectedContext, runtimeSelectionVersion: 1, teamName: "night", members });
        await call("team.launch", { teamName: "night", limits: { perTask: 1 } });
        const ended = (kind) => async () => (await call("team.progress", { teamName: "night" })).attempts.find((each) => each.kind === kind);
        const { attempt, text } = await call("attempt.get", { attempt_id: (await until(ended("work"))).id });
        assert.equal(attempt.outcome, "delivered", text);
        assert.match(text, /verified-42/, `it could not run verify: ${text}`);
        assert(attempt.usage.output_tokens > 0, `no usage was read: ${JSON.stringify(attempt)}`);
        assert.equal((await until(ended("check"))).note, "Verified.", text);
      },
    };
  },

  "one-shot": (runtime, call) => ({
    steps: [
      ["app_get_connection_info", () => ({})],
      ["team_create", (text) => ({
        expectedContext: {
          appInstanceId: last(/appInstanceId is (\w+)/g, text),
          dataRootFingerprint: last(/dataRootFingerprint is (\w+)/g, text),
          connectionGeneration: Number(last(/connectionGeneration\\*":\s*(\d+)/g, text)),
        },
        runtimeSelectionVersion: 1,
        teamName: "drafted",
        members: [{ name: "dev", role: "developer", runtime }],
      })],
    ],
    async check(model) {
      const { attempt_id } = await call("team.ask", { runtime, request: "A team of one" });
      const { attempt, text } = await until(async () => {
        const read = await call("attempt.get", { attempt_id });
        return read.attempt.outcome && read;
      });
      assert.equal(attempt.note, "The team drafted was created.", text);
      assert.deepEqual([...model.tools].filter((name) => /bash|shell|exec|write|edit|work_/i.test(name)), []);
    },
  }),
};
