@import dev.ropewalk.inspector.ActivityPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param ActivityPages.Records page
@template.access.activity(f, page.filters(), true)
<div class="scroll" tabindex="0" role="region" aria-label="Access records">
  <table>
    <thead><tr><th>When</th><th>Member</th><th>Credential</th><th>Action</th><th>Task</th><th>Status</th><th>Request</th></tr></thead>
    <tbody>
    @for(var access : page.listed().events())
      <tr>
        <td class="muted">@template.parts.time(access.at())</td>
        <td>${access.member() == null ? "unknown" : access.member()} <span class="muted">${access.person() ? "in person" : ""}</span></td>
        <td>@if(access.keyId() != null)<a href="${f.url("/activity/access", "key_id", access.keyId())}">${access.keyLabel() == null ? access.keyId() : access.keyLabel()}</a>@endif <span class="muted">${Say.name(access.surface())}</span></td>
        <td><code>${access.action()}</code></td>
        <td>@if(access.task() != null)<a class="id" href="${f.task(access.task())}">${access.task()}</a>@endif</td>
        <td><span class="tag ${access.status() < 400 ? "" : "warn"}">${access.status()}</span></td>
        <td class="id">${access.requestId()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<p class="page">
  @if(page.listed().events().isEmpty())<span class="muted">No record matches.</span>@endif
  @if(page.listed().nextCursor() != null)<a href="${page.filters().url(f, "/activity/access", page.listed().nextCursor())}">Older</a>@endif
</p>
