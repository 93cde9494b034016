@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.Evidence
@import dev.ropewalk.work.overview.Attention
@import dev.ropewalk.work.review.Delivery
@param Frame f
@param Attention.Review item
!{var review = item.review();}
@template.parts.markdown(f, review.summary())
<ul class="proof">
  <li class="muted">
    @if(review.head() == null)No commit @else Commit <code>${Say.commit(review.head())}</code>@endif
    @if(review.pullRequest() != null) · @if(review.pullRequest().matches(Evidence.URL))<a href="${review.pullRequest()}" rel="noreferrer">pull request</a>@else pull request ${review.pullRequest()}@endif @endif
    @if(review.mergeCommit() != null) · merged as <code>${Say.commit(review.mergeCommit())}</code>@endif
    @if(review.reviewer() != null) · asked of ${review.reviewer()}@endif
  </li>
  @for(var check : review.checks())
    <li><span class="tag ${Say.name(check.outcome())}">${Say.word(check.outcome())}</span> <strong>${check.name()}</strong> ${check.summary()} @if(check.selfReported() != null)<span class="tag warn">self-reported</span>@endif @if(check.url() != null)<a href="${check.url()}" rel="noreferrer">details</a>@endif</li>
  @endfor
  @for(var evidence : review.evidence())
    <li><span class="tag">${evidence.kind()}</span> ${evidence.summary()} @if(evidence.url() != null)<a href="${evidence.url()}" rel="noreferrer">details</a>@endif <span class="muted">self-reported</span></li>
  @endfor
  @if(review.outdatedEvidence() != null)<li class="muted">${review.outdatedEvidence().size()} more about other commits, which do not count.</li>@endif
  @if(review.contextChanged() != null)<li><span class="tag warn">Stale</span> The task changed after its author last read it.</li>@endif
  @if(review.decision() != null)
    <li><span class="tag ${review.decision() == Delivery.Decision.APPROVE ? "good" : "warn"}">${review.decision() == Delivery.Decision.APPROVE ? "Approved" : "Returned"}</span> by ${review.decidedBy() == null ? "a failed check" : review.decidedBy()}${review.comment() == null ? "" : ": " + review.comment()}</li>
  @endif
</ul>
@if(review.state() == Delivery.State.IN_REVIEW && f.can(Scope.WORK_REVIEW))
  <%-- A redraw keeps the comment, and the head that was first shown: a later one must not be approved unseen. --%>
  @template.parts.form(f = f, op = "review.decide", kind = "inline", content = @`
    <input type="hidden" name="review_id" value="${review.reviewId()}">
    <input type="hidden" name="head" value="${review.head()}" id="head-${review.reviewId()}" hx-preserve="true">
    <textarea name="comment" rows="1" maxlength="8000" placeholder="Comment" aria-label="Review comment" id="comment-${review.reviewId()}" hx-preserve="true"></textarea>
    <button name="decision" value="return" id="return-${review.reviewId()}">Return</button>
    @if(item.wantsApproval() && item.objection() == null)<button class="primary" name="decision" value="approve" id="approve-${review.reviewId()}">Approve</button>@endif
  `)
  @if(item.wantsApproval() && item.objection() != null)<p class="muted">${item.objection()} Another member approves it, unless <a href="${f.url("/settings")}">the settings</a> allow your own.</p>@endif
@endif
@if(review.missing() != null && review.missing().isEmpty() && f.can(Scope.WORK_PLAN))
  @template.parts.form(f = f, op = "delivery.finalize", content = @`<button class="primary" name="delivery_id" value="${review.deliveryId()}">Accept</button>`)
@elseif(review.missing() != null && !item.wantsApproval() && !review.missing().isEmpty())
  <p class="muted">It still needs ${String.join("; ", review.missing())}.</p>
@endif
