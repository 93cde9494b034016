# The script of `ropewalk demo`; cli.demo.Story explains the fields.
brief: >-
  Ropewalk's examples in one repository: a link shortener in `src/`, a shop's handlers in `api/` and `executables/`, and a
  parser of durations with its Benchmark in `durations/`. The agents here are scripts.
jobs:
  - agent: links-dev
    imported: LINK-2
    opening: delivered
    reviewed_by_script: true
    edits:
      - file: src/links.mjs
        replace: "  shorten(url) {\n"
        text: |2
            shorten(url) {
              if (!["http:", "https:"].includes(new URL(url).protocol)) {
                throw new TypeError(`${url} is not a web link`);
              }
      - file: test/links.test.mjs
        text: |

          test("only web links are shortened", () => {
            assert.throws(() => new Links().shorten("javascript:alert(1)"), TypeError);
            assert.throws(() => new Links().shorten("not a link"), TypeError);
          });
    test: [node, --test]
    summary: "`shorten` throws a `TypeError` for anything but an http or https URL."

  - agent: links-dev
    imported: LINK-3
    opening: delivered
    edits:
      - file: src/links.mjs
        replace: "  #byCode = new Map();\n"
        text: |2
            #byCode = new Map();
            #byUrl = new Map();
      - file: src/links.mjs
        replace: "    const code = (this.#byCode.size + 1).toString(36);\n"
        text: |2
              const code = this.#byUrl.get(url) ?? (this.#byCode.size + 1).toString(36);
              this.#byUrl.set(url, code);
      - file: test/links.test.mjs
        text: |

          test("one address has one code", () => {
            const links = new Links();
            assert.equal(links.shorten("https://example.com/a"), links.shorten("https://example.com/a"));
          });
    test: [node, --test]
    summary: A second map remembers each address's code.

  - agent: server-dev
    imported: LINK-4
    opening: asked
    question: The contract sets no limit on the body of `POST /`. I plan to refuse one over 2,048 characters with 413. Is that right?
    edits:
      - file: src/server.mjs
        text: |
          import { createServer } from "node:http";
          import { Links } from "./links.mjs";

          export function shortener(links = new Links()) {
            return createServer(async (request, response) => {
              if (request.method === "POST") {
                let url = "";
                for await (const piece of request) {
                  url += piece;
                  if (url.length > 2048) return response.writeHead(413).end();
                }
                try {
                  const code = links.shorten(url);
                  return response.writeHead(201).end(code);
                } catch (refusal) {
                  return response.writeHead(400).end(refusal.message);
                }
              }
              const [code] = request.url.slice(1).split("/");
              const location = links.resolve(code);
              if (!location) return response.writeHead(404).end();
              response.writeHead(302, { location: new URL(location).href }).end();
            });
          }
      - file: test/server.test.mjs
        text: |
          import assert from "node:assert/strict";
          import { once } from "node:events";
          import test from "node:test";
          import { shortener } from "../src/server.mjs";

          test("a posted address is redirected to", async (t) => {
            const server = shortener().listen(0, "127.0.0.1");
            t.after(() => server.close());
            await once(server, "listening");
            const base = `http://127.0.0.1:${server.address().port}/`;
            const code = await (await fetch(base, { method: "POST", body: "https://example.com/a" })).text();
            const reply = await fetch(base + code, { redirect: "manual" });
            assert.equal(reply.headers.get("location"), "https://example.com/a");
            assert.equal((await fetch(base + "zz")).status, 404);
          });
    test: [node, --test]
    summary: Adds the server. A script cannot read your answer, so the limit is 2,048 characters.

  - agent: server-dev
    imported: LINK-5
    edits:
      - file: src/server.mjs
        replace: "  return createServer("
        text: "  const visits = new Map();\n  return createServer("
      - file: src/server.mjs
        replace: "    response.writeHead(302"
        text: |2-
              const count = visits.get(code) ?? 0;
              if (request.url.endsWith("/visits")) return response.end(String(count));
              visits.set(code, count + 1);
              response.writeHead(302
      - file: test/server.test.mjs
        replace: "404);\n"
        text: |
          404);
            assert.equal(await (await fetch(`${base}${code}/visits`)).text(), "1");
    test: [node, --test]
    summary: Counts each code's redirects, in memory.

  - agent: parser-dev
    needs: python3
    task:
      title: Read durations that are written in words
      description: The Benchmark's Cases tagged `words` fail.
      acceptance: ['"an hour" is 3600, and "half a minute" is 30']
      paths: [durations/harness]
    opening: delivered
    edits:
      - file: durations/harness/careful.py
        replace: "    parts = re.findall("
        text: |2-
              text = re.sub(r"\ban? ", "1 ", re.sub(r"\bhalf an? ", "0.5 ", case["input"].lower()))
              parts = re.findall(
      - file: durations/harness/careful.py
        replace: '([smhdw])", case["input"].lower())'
        text: '([smhdw])", text)'
    candidate: python3 durations/harness/careful.py
    summary: Turns "a", "an" and "half a" into numbers before parsing.

  - agent: parser-dev
    needs: python3
    task:
      title: Read clock times
      description: The Benchmark's Cases tagged `clock` fail.
      acceptance: ["`1:30:00` is 5400, and `02:05` is 125"]
      paths: [durations/harness]
    after: 5
    edits:
      - file: durations/harness/careful.py
        replace: "    output ="
        text: |2-
              if re.fullmatch(r"\d+(:\d\d){1,2}", text):
                  parts = list(zip(reversed(text.split(":")), "smh"))
              output =
    candidate: python3 durations/harness/careful.py
    summary: Reads a clock time from the right, as seconds, minutes and hours.

  - agent: shop-dev
    needs: python3
    task:
      title: Large orders fail
      description: "`/api/quote?item=rope&quantity=10` answers 500."
      acceptance: [Ten of an item cost a tenth less]
      paths: [api]
      priority: 1
    edits:
      - {file: api/quote.py, replace: 'DISCOUNTS["Bulk"]', text: 'DISCOUNTS["bulk"]'}
    test: [env, "QUERY_STRING=item=rope&quantity=10", python3, api/quote.py]
    summary: The discount was looked up as `Bulk`, where the table says `bulk`.
    reviewed_by_script: true

  - agent: shop-dev
    task:
      title: List the scarcest items first
      acceptance: ["`stock.sh` sorts by what is left"]
      paths: [executables]
    edits:
      - {file: executables/stock.sh, replace: "data/items.csv\n", text: "data/items.csv | sort -n -k 2\n"}
    test: [sh, executables/stock.sh]
    summary: Sorts the list by its second column.
    reviewed_by_script: true

  - agent: shop-dev
    task:
      title: Add hawsers to the price list
      paths: [data]
      priority: 3
    edits:
      - {file: data/items.csv, text: "hawser,9900,2\n"}
    test: [sh, executables/stock.sh]
    summary: Adds one row.

  - agent: links-dev
    task:
      title: Say in the README how to use the class
      paths: [README.md]
      priority: 3
    edits:
      - file: README.md
        text: |

          ## Use

          `new Links().shorten(url)` returns a code, and `resolve(code)` gives the address back.
    summary: Adds a section with both methods.
    reviewed_by_script: true
