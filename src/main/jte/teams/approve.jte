@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.teams.launch.Progress
@param Frame f
@param Progress.Report page
!{var team = "/team/" + page.team().name();}
<header>
  <a href="${f.url(team)}">${page.team().name()}</a><h1>Approve deliveries</h1>
  @if(page.launch() != null && page.launch().integrate() != null)<a class="button push" href="${f.url("/code/diff", "head", page.launch().integrate())}">The whole diff</a>@endif
</header>
<div class="page narrow team-page">
  @if(page.ready().isEmpty())
    <p class="empty">No delivery of this team waits for approval.</p>
  @else
    @template.teams.post(f = f, path = team + "/approve", kind = "stack", content = @`
      <ul class="rows">
        @for(var ready : page.ready())
          <li class="row">
            <label class="check"><input type="checkbox" name="delivery" value="${ready.reviewId()} ${ready.head()}" checked> <span class="id">${ready.task()}</span> ${ready.title()}</label>
            <a class="push" href="${f.url("/reviews/" + ready.reviewId())}">${ready.head() == null ? "Read it" : Say.commit(ready.head())}</a>
          </li>
        @endfor
      </ul>
      <div><button class="primary">Approve those ticked</button></div>
    `)
  @endif
</div>
