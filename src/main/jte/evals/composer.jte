@import dev.ropewalk.core.Scope
@import dev.ropewalk.evals.handoff.Instructing
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.ComposerPage
@import dev.ropewalk.inspector.evals.Figures
@param Frame f
@param ComposerPage.Composer page
!{var draft = page.draft(); String here = f.url("/external-agents");}
<header><h1>External Agents</h1><span class="muted">Copy a task for your coding agent. Nothing is stored unless you save it.</span></header>
@if(page.versions().isEmpty())
  <div class="page"><p class="empty">A task needs a Benchmark. <a href="/docs/evals">The manual</a> shows how to publish one.</p></div>
@else
  <div class="page composer" id="composer">
    <div class="stack loose">
      <%-- A form of its own, so that another Version starts without the old one's choices. --%>
      <form class="stack" action="${here}" hx-get="${here}" hx-trigger="change" hx-target="#composer" hx-select="#composer" hx-swap="outerHTML">
        <label>Benchmark Version
          <select name="version" id="version">
            <option value="">Choose</option>
            @for(var version : page.versions())
              !{String name = version.benchmark() + "@" + version.version();}
              <option value="${name}" selected="${draft != null && name.equals(draft.version())}">${version.benchmark()} ${version.version()}</option>
            @endfor
          </select>
        </label>
        <noscript><button>Choose</button></noscript>
      </form>
      @if(draft != null)
        <form class="stack loose" action="${here}" hx-get="${here}" hx-trigger="change" hx-sync="this:queue last" hx-target="#task" hx-select="#task" hx-swap="outerHTML">
          <input type="hidden" name="version" value="${draft.version()}">
          <fieldset>
            <legend>Focus <span class="muted">on up to 20; with none, the whole Benchmark</span></legend>
            @for(var criterion : draft.available())
              <label class="check"><input type="checkbox" name="criteria" value="${criterion.name()}" checked="${draft.criteria().contains(criterion.name())}"><span>${criterion.name()} <span class="muted">@template.evals.quoted(criterion.text())</span></span></label>
            @endfor
          </fieldset>
          <label>Reference Run <span class="muted">only if it stands for the code as it is</span>
            <select name="run">
              <option value="">None</option>
              @for(var group : draft.groups())
                @for(var trial : group.runs())
                  <option value="${trial.run()}" selected="${trial.run().equals(draft.run())}">${Figures.choice(group, trial)}</option>
                @endfor
              @endfor
            </select>
          </label>
          <fieldset>
            <legend>The agent may change</legend>
            @for(var direction : Instructing.Direction.values())
              <label class="check"><input type="radio" name="direction" value="${Say.name(direction)}" checked="${Say.name(direction).equals(draft.direction())}">${Say.word(direction)}</label>
            @endfor
          </fieldset>
          <label class="check"><input type="checkbox" name="connected" value="true" checked="${!draft.setup()}">The agent is connected already: leave out the setup</label>
          <noscript><button>Write the task</button></noscript>
        </form>
      @endif
    </div>
    <div id="task">
      @if(draft == null)<p class="empty">Choose a Benchmark Version.</p>
      @elseif(draft.refusal() != null)@template.parts.refusal(f, draft.refusal())
      @else
        <div class="stack">
          @if(f.can(Scope.WORK_WRITE))
            @template.parts.form(f = f, op = "task.create", kind = "inline", then = f.url("/tasks/{/task/id}"), content = @`
              <input type="hidden" name="title" value="Improve on ${draft.version().replace('@', ' ')}">
              <input type="hidden" name="description" value="${draft.task() + "\n\nMeasure the very files that you commit, and push the commit with ropewalk push before you deliver it."}">
              <select name="checks" aria-label="The check that its delivery must meet">
                @for(var check : draft.checks().entrySet())<option value="${check.getValue()}">${check.getKey()}</option>@endfor
              </select>
              <button>Save to the ledger</button>
            `)
          @endif
          @template.parts.copy("The task", draft.task())
        </div>
      @endif
    </div>
  </div>
@endif
