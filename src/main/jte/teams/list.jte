@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.teams.TeamPages
@param Frame f
@param TeamPages.Overview page
!{var connection = page.connection();}
<header data-needs="teams">
  <h1>Teams</h1>
  @if(f.can(Scope.TEAMS_WRITE))
    <button type="button" class="push" data-manage>Manage teams with a prompt</button>
    <a class="button primary" href="${f.url("/teams/new")}" data-key="c">New team</a>
  @endif
</header>
<div class="page narrow team-page">
  @if(page.teams(false).isEmpty())
    <p class="empty">A team is a standing order to start agents on this project's tasks. Describe one, start <code>ropewalk runner</code> in a checkout, and launch it. <a href="/docs/teams">Read how</a>.</p>
  @else
    <ul class="rows">
      @for(var team : page.teams(false))
        <li>
          <div class="row"><h2><a href="${f.url("/team/" + team.name())}">${team.name()}</a></h2>@template.teams.state(team.state())<span class="muted push">${String.join(", ", team.members())}</span></div>
          @if(team.description() != null)<p class="muted">${team.description()}</p>@endif
        </li>
      @endfor
    </ul>
  @endif
  @if(page.listing().nextCursor() != null)<p><a href="${f.url("/teams", "cursor", page.listing().nextCursor())}">More teams</a></p>@endif
  <p class="muted">Runners ready: ${connection.runners().size()} · <a href="${f.url("/settings/connection")}">External agent connection</a></p>
  @if(!page.teams(true).isEmpty())
    <h2>Trash</h2>
    <ul class="rows">
      @for(var team : page.teams(true))
        <li class="row">
          <span>${team.name()}</span>
          @if(f.can(Scope.TEAMS_LAUNCH))
            <div class="row push">
              @template.teams.action(f, "team.restore", team.name(), "Restore")
              @template.teams.action(f = f, op = "team.delete", team = team.name(), label = "Delete", confirm = "Delete " + team.name() + " and its transcripts for good?")
            </div>
          @endif
        </li>
      @endfor
    </ul>
  @endif
</div>
<dialog id="manage" aria-label="Manage teams with a prompt">
  @template.parts.form(f = f, op = "team.ask", kind = "stack", then = f.url("/attempts/{/attempt_id}"), content = @`
    <div class="row"><h2>Manage teams with a prompt</h2><button type="button" class="quiet push" data-close>Close</button></div>
    <label>What should change? <textarea name="request" rows="3" required autofocus placeholder="A team for the backend: a lead, two developers on Codex and a reviewer"></textarea></label>
    <div class="copyable">
      <div class="row"><span class="label">For an agent of your own</span><button type="button" class="quiet push" data-copy>Copy</button></div>
      <pre class="note" tabindex="0">${page.promptBeforeTheChange()}<span id="wish">Ask me what to change.</span></pre>
    </div>
    <p class="muted small">The agent must run where it can reach that address; pasting this into a web chat connects nothing. Put no key or token in a team.</p>
    @if(f.can(Scope.TEAMS_LAUNCH))
      <div class="row">
        <button name="runtime" value="claude-code" disabled="${!connection.offers("claude-code")}">Run in Claude Code</button>
        <button name="runtime" value="codex" disabled="${!connection.offers("codex")}">Run in Codex</button>
      </div>
      <p class="muted small">A run needs a ready runner that has the program. It gets only the team tools, lasts 10 minutes at most, and launches nothing.</p>
    @endif
  `)
</dialog>
