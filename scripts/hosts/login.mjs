// Runs a host's own OAuth login, and plays the person who approves it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

/** Submits a page's form as it stands. Resolves to where the browser is sent next. */
async function submit(url, cookies) {
  const visit = async (options) => {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(url, { ...options, redirect: "manual", headers: { cookie, origin: new URL(url).origin } });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.match(/^([^=]+)=([^;]*)/).slice(1));
    return response;
  };
  const body = new URLSearchParams();
  for (const [input] of (await (await visit({})).text()).matchAll(/<input[^>]*>/g)) {
    if (/type="hidden"|\schecked/.test(input)) body.append(input.match(/name="([^"]*)"/)[1], input.match(/value="([^"]*)"/)?.[1] ?? "");
  }
  const answer = await visit({ method: "POST", body });
  assert(answer.headers.has("location"), `${url} answered ${answer.status}`);
  return answer.headers.get("location");
}

export async function logIn(command, env, signInLink) {
  // The hosts log in only at a terminal, which `script` provides; a wide one, so that no address is wrapped.
  const line = `stty cols 2000; exec ${command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")}`;
  const host = spawn("/usr/bin/script", ["-qec", line, "/dev/null"], { env, cwd: join(env.HOME, "work"), timeout: 60_000 });
  const ended = once(host, "exit");
  let printed = "";
  const page = await new Promise((resolve) => {
    ended.then(() => resolve(undefined));
    host.stdout.on("data", (chunk) => {
      const found = (printed += chunk).match(/(http:\/\/[^\s\x07\x1b]+\/authorize\?[^\s\x07\x1b]+)[\s\x07\x1b]/);
      if (found) resolve(found[1]);
    });
  });
  assert(page, `no address to approve the login at: ${printed}`);
  const cookies = new Map();
  await submit(signInLink, cookies);
  const callback = await submit(page, cookies);
  // A host that does not listen for the browser asks for the address instead.
  await fetch(callback).catch(() => host.stdin.write(`${callback}\r`));
  assert.equal((await ended)[0], 0, printed);
}
