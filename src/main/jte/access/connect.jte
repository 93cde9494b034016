@import dev.ropewalk.inspector.HostSnippet
@import dev.ropewalk.access.Connecting
@import dev.ropewalk.inspector.Frame
@param Frame f
@param Connecting.Info page
!{String url = page.mcpUrl();}
<header><h1>Connect Agent</h1></header>
<div class="page narrow">
  <section class="stack">
    <h2>Any MCP client</h2>
    <p class="muted">Paste this URL into the client as a remote server, transport Streamable HTTP. It opens a browser for you to approve it. A client without OAuth sends <code>Authorization: Bearer</code> with one of your <a href="${f.url("/keys")}">agent keys</a>. Copying creates nothing.</p>
    @template.parts.copy("This project's URL", url)
    @template.parts.copy("One URL for all your projects", page.sharedMcpUrl())
  </section>
  <section class="stack">
    <h2>Your host</h2>
    @for(var host : HostSnippet.all(url))
      <details class="card" name="host">
        <summary>${host.name()}</summary>
        <div class="stack">
          @template.parts.copy(host.where(), host.snippet())
          @template.parts.copy("Or, with a skill and leases that renew themselves", "ropewalk configure agent-toolkit --host " + host.id())
        </div>
      </details>
    @endfor
    <details class="card" name="host">
      <summary>Claude Desktop</summary>
      <ol>
        <li>Open Settings, then Connectors, then Add custom connector.</li>
        <li>Paste <code>${page.sharedMcpUrl()}</code>. A custom connector needs an https address that Anthropic's servers can reach.</li>
        <li>Sign in here when the browser opens, tick the projects and scopes, and approve.</li>
      </ol>
    </details>
  </section>
  <section class="stack">
    <h2>What to tell it</h2>
    @template.parts.copy("Project instruction", page.instruction())
  </section>
</div>
