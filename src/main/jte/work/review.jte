@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.ReviewPage
@param Frame f
@param ReviewPage page
!{var review = page.review().review();}
<header><a href="${f.url("")}">Needs you</a><a class="id" href="${f.task(page.task().id())}">${page.task().id()}</a><span class="tag review">${Say.word(review.state())}</span></header>
<div class="page">
  <h1 class="large">${page.task().title()}</h1>
  <div class="halves">
    <section class="stack">
      <h2>What was asked</h2>
      @template.work.contract(f, page.task())
      @if(!page.task().paths().isEmpty())<p class="muted">Paths: <code>${String.join(", ", page.task().paths())}</code></p>@endif
    </section>
    <section class="card stack">
      <div class="row"><h2>What was delivered</h2><span class="muted push">${review.author()} · @template.parts.time(review.deliveredAt())</span></div>
      @template.work.delivery(f, page.review())
    </section>
  </div>
  @if(page.diff() != null && page.diff().outside() != null)<p class="strays"><span class="tag warn">Outside its paths</span> <code>${page.diff().outside().text()}</code></p>@endif
  @if(page.noDiff() != null)<div class="empty">@template.parts.markdown(f, "No diff. " + page.noDiff().getMessage() + " " + page.noDiff().next())</div>@endif
  @if(page.diff() != null)
    @if(page.diff().totalFiles() == 0)<p class="refusal">This commit differs in nothing from the main branch where it joins it. It may have been there before it was delivered.</p>@else @template.code.diff(page.diff()) @endif
    @if(page.diff().nextCursor() != null)<a href="${f.url("/reviews/" + review.reviewId(), "cursor", page.diff().nextCursor())}">More files</a>@endif
  @endif
</div>
