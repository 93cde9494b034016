@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.teams.TeamForms
@import dev.ropewalk.teams.Teammate
@import java.util.List
@param Frame f
@param TeamForms.Editor page
!{var team = page.team();}
!{var blank = new Teammate("", "developer", page.runtimes().getFirst(), null, null, null, null);}
<header data-needs="teams"><a href="${f.url("/teams")}">Teams</a><h1>${team == null ? "New team" : "Edit " + team.name()}</h1></header>
<div class="page narrow">
  @template.teams.post(f = f, path = team == null ? "/teams/new" : "/team/" + team.name() + "/edit", kind = "stack", content = @`
    @if(team == null)
      <label>Team name <input name="teamName" required placeholder="night-shift" autocomplete="off"></label>
    @else
      <input type="hidden" name="revision" value="${team.revision()}">
    @endif
    <label>Description: every member reads it <textarea name="description" rows="2">${team == null ? null : team.description()}</textarea></label>
    <label>Instructions for the lead, when it plans a goal <textarea name="leadInstructions" rows="3">${team == null ? null : team.leadInstructions()}</textarea></label>
    <h2>Members</h2>
    <p class="muted">The role <code>lead</code> plans a goal, and <code>reviewer</code> looks over deliveries. Any other takes tasks.</p>
    <div class="stack" id="members">
      @for(var member : team == null ? List.of(blank) : team.members())@template.teams.member(member)@endfor
    </div>
    <div class="row"><button type="button" data-add-member>Add a member</button><button class="primary push">Save team</button></div>
  `)
  <template id="blank-member">@template.teams.member(blank)</template>
  <datalist id="roles"><option value="lead"></option><option value="developer"></option><option value="reviewer"></option></datalist>
  <datalist id="runtimes">@for(var runtime : page.runtimes())<option value="${runtime}"></option>@endfor</datalist>
</div>
