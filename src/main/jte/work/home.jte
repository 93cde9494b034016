@import dev.ropewalk.core.Scope
@import dev.ropewalk.core.Texts
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.HomePage
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.Status
@import java.util.List
@param Frame f
@param HomePage page
!{var now = page.now();}
<header>
  <h1>Needs you</h1>
  @if(page.waiting() > 0)<span class="tag urgent">${page.waiting()}${now.more() ? "+" : ""}</span>@endif
  @if(f.can(Scope.WORK_WRITE))<a class="button push" href="${f.url("/tasks/new")}" data-key="c">New task</a>@endif
</header>
@if(page.isEmpty())
  <div class="page narrow">
    <section class="card stack">
      <h2>Three steps to a working agent</h2>
      <ol class="steps">
        <li><a href="${f.url("/tasks/new")}">Add a task</a>, or bring a backlog with <code>ropewalk import PATH</code>.</li>
        <li><a href="${f.url("/connect")}">Connect an agent</a> by pasting one URL into it.</li>
        <li>Tell it to take a task. Its progress, its questions and its delivery appear here.</li>
      </ol>
    </section>
  </div>
@else
  <div class="page home">
    <div class="stack">
      @if(page.waiting() == 0)<p class="empty">Nothing needs you.</p>@endif
      @template.teams.stuck(f, page.stuck())
      @for(var question : now.questions())
        <article class="card stack">
          <div class="row"><span class="tag warn">Question</span><h2><a href="${f.task(question.task())}"><span class="id">${question.task()}</span> ${question.title()}</a></h2><span class="muted push">${question.member()}'s agent · @template.parts.time(question.at())</span></div>
          @template.work.question(f, question.waitId(), question.question(), f.can(Scope.WORK_PLAN) || f.isMe(question.memberId()))
        </article>
      @endfor
      @for(var lost : now.unknown())
        <article class="card stack">
          <div class="row"><span class="tag urgent">Reconcile</span><h2><a href="${f.task(lost.task())}"><span class="id">${lost.task()}</span> ${lost.title()}</a></h2><span class="muted push">${lost.member()}'s agent · @template.parts.time(lost.startedAt())</span></div>
          @template.work.reconcile(f, lost.executionId(), f.can(Scope.WORK_PLAN) || f.isMe(lost.memberId()))
        </article>
      @endfor
      @for(var item : now.reviews())
        <article class="card stack">
          <div class="row"><span class="tag review">Review</span><h2><a href="${f.url("/reviews/" + item.review().reviewId())}"><span class="id">${item.task().id()}</span> ${item.task().title()}</a></h2><span class="muted push">${item.review().author()} · @template.parts.time(item.review().deliveredAt())</span></div>
          @template.work.delivery(f, item)
        </article>
      @endfor
      @if(now.more())<p class="muted">These are the oldest; the rest follow as you settle them.</p>@endif
    </div>
    <div class="stack">
      <div class="card counts">
        @for(var status : List.of(Status.OPEN, Status.CLAIMED, Status.IN_REVIEW, Status.ACCEPTED))
          <a href="${f.url("/list", "status", Say.name(status))}"><strong>${Say.count(page.count(status))}</strong>@template.parts.status(status)</a>
        @endfor
      </div>
      <h2>At work <span class="muted">${Say.count(page.count(Status.CLAIMED))}</span></h2>
      @if(now.working().isEmpty())
        <p class="empty">No agent holds a task. <a href="${f.url("/connect")}">Connect one</a>.</p>
      @else
        <ul class="rows">
          @for(var work : now.working())
            <li class="working">
              <div class="row"><a href="${f.task(work.task())}"><span class="id">${work.task()}</span> ${work.title()}</a>
                <span class="tag push ${work.waiting() ? "warn" : work.executing() ? "good" : ""}">${work.waiting() ? "Waiting" : work.executing() ? "Running" : "Claimed"}</span></div>
              @if(work.checkpoint() != null)<p>${Texts.cut(work.checkpoint().progress().summary(), 200)}</p>@endif
              <p class="muted small">${work.member()}${work.client() == null ? "" : " · " + Texts.cut(work.client(), 40)} · active @template.parts.time(work.lastActive()) · lease ends @template.parts.time(work.expiresAt())</p>
            </li>
          @endfor
        </ul>
      @endif
      <div class="charts">
        @template.parts.bars("Accepted", Say.count(page.accepted()), page.acceptedByDay(), page.notes())
        @template.parts.bars(title = "Time in review", figure = page.accepted() == 0 ? "–" : Say.minutes(page.meanReviewMinutes()), values = page.minutesByDay(), notes = page.notes())
      </div>
    </div>
  </div>
@endif
