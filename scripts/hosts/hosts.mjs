// How to run each host without an account. `program` is a pattern of folders under node_modules, never a name on PATH.
export const HOSTS = {
  "claude-code": (model) => ({
    program: [/^@anthropic-ai\/claude-code-linux-[^/]+\/claude$/],
    login: ["mcp", "login", "--no-browser", "ropewalk"],
    arguments: ["-p", "Take a task.", "--max-turns", "4", "--allowedTools", "mcp__ropewalk"],
    variables: {
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: "none",
      ENABLE_TOOL_SEARCH: "false",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
    files: {},
  }),
  codex: (model) => ({
    program: [/^@openai\/codex-linux-.*\/codex$/],
    login: ["mcp", "login", "--no-browser", "ropewalk"],
    arguments: ["exec", "--skip-git-repo-check", "--ephemeral", "Take a task."],
    variables: {},
    files: {
      ".codex/config.toml": `model = "scripted"\nmodel_provider = "scripted"\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${model}/v1"\n`,
    },
  }),
  "gemini-cli": (model) => ({
    program: [process.execPath, /^@google\/gemini-cli\/bundle\/gemini\.js$/],
    arguments: ["-m", "gemini-2.5-flash", "-p", "Take a task.", "--approval-mode", "yolo"],
    variables: { GOOGLE_GEMINI_BASE_URL: model, GEMINI_MODEL: "gemini-2.5-flash", GEMINI_API_KEY: "none", GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: { ".gemini/settings.json": JSON.stringify({ security: { auth: { selectedType: "gemini-api-key" } } }) },
  }),
  opencode: (model) => ({
    program: [/^opencode-linux-(x64|arm64)\/bin\/opencode$/],
    login: ["mcp", "auth", "ropewalk"],
    arguments: ["run", "Take a task."],
    variables: { OPENCODE_DISABLE_MODELS_FETCH: "1" },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: "scripted/model",
        provider: {
          scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${model}/v1`, apiKey: "none" }, models: { model: {} } },
        },
      }),
    },
  }),
};
