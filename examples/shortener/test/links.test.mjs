import assert from "node:assert/strict";
import test from "node:test";
import { Links } from "../src/links.mjs";

test("a code leads back to its address", () => {
  const links = new Links();
  assert.equal(links.resolve(links.shorten("https://example.com/a")), "https://example.com/a");
});

test("an unknown code leads nowhere", () => {
  assert.equal(new Links().resolve("zz"), undefined);
});
