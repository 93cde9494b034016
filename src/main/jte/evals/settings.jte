@import dev.ropewalk.evals.judging.JudgeSettings
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.Figures
@import dev.ropewalk.inspector.evals.SettingsPage
@import java.util.TreeSet
@param Frame f
@param SettingsPage.Settings page
!{var judge = page.current().judge(); var profile = page.profile(); boolean set = judge != null; String here = f.url("/evals/settings");}
<header><a href="${f.url("/evals")}">Benchmarks</a><h1>Judge and harnesses</h1></header>
<div class="page narrow">
  <section class="card stack">
    <h2>The judge of <code>model</code> Rubrics</h2>
    @if(page.current().keyMissing() != null)<p class="refusal">The hub's environment has no key in <code>${judge.keyEnv()}</code>. Set it there, and start the hub again.</p>@endif
    @template.parts.form(f = f, op = "judge.configure", kind = "fields", then = here, content = @`
      <label>API
        <select name="api">
          <option value="openai">OpenAI, or compatible</option>
          <option value="anthropic" selected="${set && judge.api() == JudgeSettings.Api.ANTHROPIC}">Anthropic</option>
        </select>
      </label>
      <label>URL <input name="url" type="url" required value="${set ? judge.url() : null}" placeholder="https://api.openai.com/v1"></label>
      <label>Model <input name="model" required value="${set ? judge.model() : null}"></label>
      <label>Variable with its key <input name="key_env" value="${set ? judge.keyEnv() : null}" placeholder="ROPEWALK_JUDGE_KEY"></label>
      <label>Input price <span class="muted">a million tokens</span><input name="input_price" type="number" min="0" step="any" value="${set ? Figures.plain(judge.inputPrice()) : null}"></label>
      <label>Output price <span class="muted">a million tokens</span><input name="output_price" type="number" min="0" step="any" value="${set ? Figures.plain(judge.outputPrice()) : null}"></label>
      <label>Requests at once <input name="concurrency" type="number" min="1" value="${set ? judge.concurrency() : null}" placeholder="4"></label>
      <label>Tokens in a reply <input name="max_tokens" type="number" min="16" value="${set ? judge.maxTokens() : null}" placeholder="4096"></label>
      <label>That limit's name
        <select name="limit_name">@for(var name : JudgeSettings.LimitName.values())<option selected="${set && judge.limitName() == name}">${Say.name(name)}</option>@endfor</select>
      </label>
      <label>The reply's format
        <select name="schema_mode">@for(var mode : JudgeSettings.SchemaMode.values())<option selected="${set && judge.schemaMode() == mode}">${Say.name(mode)}</option>@endfor</select>
      </label>
      <div class="wide"><button>Save judge</button></div>
    `)
  </section>
  <form method="post" class="card stack" action="${here}" hx-post="${here}" hx-target="find .answer" hx-sync="this:drop">
    <input type="hidden" name="csrf" value="${f.csrf()}">
    <h2>Harnesses <span class="id">${profile.profileRevision()}</span></h2>
    <div class="scroll" tabindex="0" role="region" aria-label="Compute profiles">
      <table class="computes">
        <thead><tr><th>Compute profile</th><th>Seconds</th><th>Memory, MB</th><th>Files, MB</th><th>Starts at once</th><th>Cases a start</th></tr></thead>
        <tbody>
        !{int row = 0;}
        @for(var name : new TreeSet<>(profile.computeProfiles().keySet()))@template.evals.compute(row++, name, profile.computeProfiles().get(name))@endfor
        @template.evals.compute(row, "", null)
        </tbody>
      </table>
    </div>
    <p class="muted small">An empty limit takes its default. Empty a name to remove its profile.</p>
    <label>Secrets <span class="muted">the hub's variables, one a line; whoever may start a Run can read them</span>
      <textarea class="editor" name="secrets" rows="2" placeholder="ROPEWALK_HARNESS_API_KEY">${String.join("\n", profile.secrets())}</textarea>
    </label>
    <label class="check"><input type="checkbox" name="network" value="true" checked="${profile.network()}"> Harnesses may use the network, and so reach whatever the hub's machine can</label>
    <div><button>Save limits</button></div>
    <div class="answer"></div>
  </form>
</div>
