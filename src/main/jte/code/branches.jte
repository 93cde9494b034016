@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.Branches page
!{var repository = page.repository();}
@template.code.tabs(f, "/branches")
<div class="page narrow">
  @if(page.listed().refs().isEmpty())
    <p class="empty">There is no code yet. In a checkout or any folder, run <code>ropewalk push</code>.</p>
  @else
    <ul class="rows">
      @for(var ref : page.listed().refs())
        <li class="row">
          <a href="${f.url("/code", "ref", ref.name())}">${ref.name()}</a>
          @if(ref.name().equals(repository.mainBranch()))<span class="tag">main branch</span>@endif
          <span class="muted push"><code>${Say.commit(ref.commit())}</code> @template.parts.time(ref.updatedAt())</span>
          <a class="button quiet" href="${f.url("/code/diff", "head", ref.name())}">Changes</a>
        </li>
      @endfor
    </ul>
    @if(page.listed().nextCursor() != null)<a href="${f.url("/code/branches", "cursor", page.listed().nextCursor())}">More</a>@endif
  @endif
  @template.parts.copy("Git address; a key is its password", repository.gitUrl())
  @if(f.can(Scope.ADMIN))
    !{var mirror = repository.mirror();}
    <section class="card stack">
      <h2>Mirror an upstream repository</h2>
      @if(mirror != null && mirror.error() != null)<p class="refusal">${mirror.error()}</p>@elseif(mirror != null && mirror.fetchedAt() != null)<p class="muted">Fetched @template.parts.time(mirror.fetchedAt())</p>@endif
      @template.parts.form(f = f, op = "mirror.set", kind = "fields", content = @`
        <label>URL <span class="muted">empty for none</span><input name="url" value="${mirror == null ? null : mirror.url()}"></label>
        <label>Variable with its token <input name="credential_env" value="${mirror == null ? null : mirror.credentialEnv()}" placeholder="ROPEWALK_MIRROR_TOKEN"></label>
        <div class="wide"><button>Save mirror</button></div>
      `)
    </section>
    @template.parts.form(f = f, op = "repository.update", kind = "card fields", content = @`
      <label>Main branch <input name="main_branch" value="${repository.mainBranch()}"></label>
      <input type="hidden" name="handler_network" value="false">
      <label class="check wide"><input type="checkbox" name="handler_network" value="true" checked="${repository.handlerNetwork()}"> Handlers may use the network, and so reach whatever the hub's machine can</label>
      <div class="wide"><button>Save</button></div>
    `)
  @endif
</div>
