@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.TaskPages
@import java.util.List
@import java.util.Map
@param Frame f
@param TaskPages.Shown page
!{var task = page.briefing().task();}
!{var now = page.now();}
<header>
  <a href="${f.url("/board")}">Tasks</a><span class="id">${task.id()}</span>
  <span class="push"></span>
  <a class="button" href="${f.url("/graph", "task", task.id())}">Graph</a>
  @if(f.can(Scope.WORK_WRITE))<a class="button" href="${f.task(task.id())}/edit" data-key="e">Edit</a>@endif
</header>
<div class="page split">
  <div class="stack loose">
    <h1 class="large">${task.title()}</h1>
    <ul class="facts" aria-label="Four separate facts">
      @for(var fact : List.of(Map.entry("Implemented", now.facts().implemented()), Map.entry("Verified", now.facts().verified()), Map.entry("Merged", now.facts().merged()), Map.entry("Accepted", now.facts().accepted())))
        <li class="${fact.getValue() ? "yes" : null}"><span class="unseen">${fact.getValue() ? "" : "Not "}</span>${fact.getKey()}</li>
      @endfor
    </ul>
    @template.work.contract(f, task)
    @if(now.waits() != null)
      @for(var open : now.waits())<section class="card stack"><h2>Question</h2>@template.work.question(f, open.waitId(), open.question(), true)</section>@endfor
    @endif
    @if(page.briefing().recovery() != null)
      <section class="card stack"><h2>Unknown execution</h2>@template.work.reconcile(f, page.briefing().recovery().executionId(), true)</section>
    @endif
    @if(page.review() != null)
      <section class="card stack">
        <div class="row"><h2><a href="${f.url("/reviews/" + page.review().review().reviewId())}">Delivery</a></h2><span class="muted push">${page.review().review().author()} · @template.parts.time(page.review().review().deliveredAt())</span></div>
        @template.work.delivery(f, page.review())
      </section>
    @endif
    <section class="stack">
      <h2>Timeline</h2>
      @if(f.can(Scope.WORK_WRITE))
        @template.parts.form(f = f, op = "task.comment", id = "commenting", kind = "inline", content = @`
          <input type="hidden" name="task" value="${task.id()}">
          <textarea name="text" id="remark" rows="1" required maxlength="20000" placeholder="Comment; whoever works on this reads it" aria-label="Comment"></textarea>
          <button>Comment</button>
        `)
      @endif
      <ol class="timeline">
        @for(var event : page.timeline().events())
          <li>
            <p>@template.work.actor(event) ${Say.deed(event.type())} ${Say.field(event, "outcome")} <span class="muted">@template.parts.time(event.at())</span></p>
            @if(!Say.body(event).isEmpty())@template.parts.markdown(f, Say.body(event))@endif
            @if(!Say.field(event, "next_action").isEmpty())<p class="muted">Next: ${Say.field(event, "next_action")}</p>@endif
            @if(event.data() != null)
              @for(var loop : event.data().path("open_loops"))<p class="muted">Open: ${loop.asString()}</p>@endfor
              @for(var evidence : event.data().path("evidence"))<p><span class="tag">${evidence.path("kind").asString()}</span> ${evidence.path("summary").asString()}</p>@endfor
            @endif
          </li>
        @endfor
      </ol>
      @if(page.timeline().nextCursor() != null)<a href="${f.url("/tasks/" + task.id(), "cursor", page.timeline().nextCursor())}">Older</a>@endif
    </section>
  </div>
  <aside class="stack" aria-label="Details">
    <dl>
      <dt>Status</dt><dd>@template.parts.status(task.status())</dd>
      @if(now.claim() != null)
        <dt>Held by</dt><dd>${now.claim().holder()} <span class="muted">fence ${now.claim().fence()}</span></dd>
        <dt>Lease ends</dt><dd>@template.parts.time(now.claim().expiresAt())</dd>
      @endif
      @if(task.sourceId() != null)<dt>Imported as</dt><dd>${task.sourceId()}</dd>@endif
      <dt>Priority</dt><dd>${task.priority()}</dd>
      @if(task.workstream() != null || !task.labels().isEmpty() || task.blockedBy() != null)<dt>Tags</dt><dd>@template.parts.tags(now.task())</dd>@endif
      @if(task.parent() != null)<dt>Part of</dt><dd><a href="${f.task(task.parent())}">${task.parent()}</a></dd>@endif
      @if(!task.paths().isEmpty())<dt>Paths</dt><dd>@for(var path : task.paths())<div><code>${path}</code></div>@endfor</dd>@endif
      @if(!task.checks().isEmpty())<dt>Checks</dt><dd>@for(var check : task.checks())<div>${Say.demand(check)}</div>@endfor</dd>@endif
    </dl>
    @if(!page.briefing().dependencies().isEmpty())
      <h2>Waits for</h2>
      @for(var other : page.briefing().dependencies())<a class="plain" href="${f.task(other.id())}">@template.parts.status(other.status()) <span class="id">${other.id()}</span> ${other.title()}</a>@endfor
    @endif
    @if(page.children().total() > 0)
      <h2>Parts <span class="muted">${page.children().total()}</span></h2>
      @for(var child : page.children().tasks())<a class="plain" href="${f.task(child.id())}">@template.parts.status(child.status()) <span class="id">${child.id()}</span> ${child.title()}</a>@endfor
      @if(page.children().nextCursor() != null)<a href="${f.url("/list", "parent", task.id())}">See all</a>@endif
    @endif
    @if(!task.status().isClosed())@template.parts.copy("Brief for an agent", page.brief(f))@endif
    @if(f.can(Scope.WORK_WRITE) && task.status().isClosed())
      @template.parts.form(f = f, op = "task.reopen", content = @`<button name="task" value="${task.id()}">Reopen</button>`)
    @elseif(f.can(Scope.WORK_WRITE))
      <details id="cancelling" hx-preserve="true">
        <summary class="plain">Cancel this task</summary>
        @template.parts.form(f = f, op = "task.cancel", kind = "stack", content = @`
          <label>Reason <input name="reason" id="reason" required></label>
          <div><button class="danger" name="task" value="${task.id()}">Cancel task</button></div>
        `)
      </details>
    @endif
  </aside>
</div>
