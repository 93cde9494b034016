@import dev.ropewalk.access.Key
@import dev.ropewalk.core.CredentialKind
@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.AccessPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import java.util.List
@param Frame f
@param AccessPages.Keyring page
<header><h1>Agent Keys</h1></header>
<div class="page">
  <details class="card" open="${page.listed().keys().size() < 4}">
    <summary>Mint a key</summary>
    @template.parts.form(f = f, op = "key.mint", kind = "fields", content = @`
      <label>Label <input name="label" required maxlength="100" placeholder="nightly-refactor" autocomplete="off"></label>
      @if(page.members().size() > 1)
        <label>Member
          <select name="member">@for(var member : page.members())<option value="${member.id()}" selected="${f.isMe(member.id())}">${member.name()}</option>@endfor</select>
        </label>
      @endif
      <label>Expires in days <input name="expires_in_days" type="number" min="1" max="3650" placeholder="never"></label>
      <fieldset class="wide">
        <legend>Scopes <span class="muted">(only what the agent needs)</span></legend>
        <div class="scopes">
          @for(var scope : f.project().scopes())
            @template.access.scope("scopes", scope, List.of(Scope.PROJECT_READ, Scope.WORK_READ, Scope.WORK_WRITE, Scope.CODE_READ).contains(scope))
          @endfor
        </div>
      </fieldset>
      <div class="wide"><button class="primary">Mint key</button></div>
    `)
  </details>
  <div class="scroll" tabindex="0" role="region" aria-label="Keys">
    <table>
      <thead><tr><th>Label</th><th>Member</th><th>Scopes</th><th>Created</th><th>Last used</th><th>Status</th><th><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
      @for(var key : page.listed().keys())
        !{boolean manages = f.can(Scope.ADMIN) || f.isMe(key.memberId());}
        <tr>
          <td><strong>${key.label()}</strong> @if(key.kind() != CredentialKind.KEY)<span class="tag">${Say.name(key.kind())}</span>@endif</td>
          <td>${key.member()}</td>
          <td><details><summary class="plain">${key.scopes().size() == 1 ? Scope.join(key.scopes()) : key.scopes().size() + " scopes"}</summary><code>${Scope.join(key.scopes())}</code></details></td>
          <td class="muted">@template.parts.time(key.createdAt())</td>
          <td class="muted">@if(key.lastUsedAt() == null)never @else @template.parts.time(key.lastUsedAt())@endif</td>
          <td><span class="tag ${key.status() == Key.Status.ACTIVE ? "good" : ""}">${Say.word(key.status())}</span></td>
          <td>
            <div class="row end">
              <a class="button quiet" href="${f.url("/activity/access", "key_id", key.keyId())}">Audit</a>
              @if(key.kind() == CredentialKind.CONNECTOR && key.status() == Key.Status.ACTIVE && f.isMe(key.memberId()))
                <a class="button quiet" href="${f.url("/connectors/" + key.keyId())}">Edit</a>
              @endif
              @if(manages && key.status() != Key.Status.REVOKED)
                @if(key.kind() == CredentialKind.KEY)
                  @template.parts.form(f = f, op = "key.replace", confirm = "Revoke " + key.label() + " and mint its replacement?", content = @`<button class="quiet" name="key_id" value="${key.keyId()}">Replace</button>`)
                @endif
                @template.parts.form(f = f, op = "key.revoke", confirm = "Revoke " + key.label() + "? Its next call will fail.", content = @`<button class="quiet danger" name="key_id" value="${key.keyId()}">Revoke</button>`)
              @elseif(manages)
                @template.parts.form(f = f, op = "key.delete", content = @`<button class="quiet danger" name="key_id" value="${key.keyId()}">Delete</button>`)
              @endif
            </div>
          </td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
  @if(page.listed().nextCursor() != null)<a href="${f.url("/keys", "member", page.member(), "cursor", page.listed().nextCursor())}">Older keys</a>@endif
</div>
