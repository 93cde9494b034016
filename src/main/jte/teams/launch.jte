@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.teams.Allowance
@import dev.ropewalk.teams.launch.Progress
@param Frame f
@param Progress.Report page
!{var last = page.launch();}
!{var limits = last == null ? Allowance.USUAL : last.limits();}
@template.teams.post(f = f, path = "/team/" + page.team().name() + "/launch", id = "launch", kind = "card stack", content = @`
  <h2>Launch</h2>
  <label>Goal, for the lead to plan first <textarea name="goal" rows="2" placeholder="Without one, the team takes the tasks that are there"></textarea></label>
  <div class="member">
    <label>Only tasks under <input name="parent" value="${last == null ? null : last.parent()}" placeholder="Any task" autocomplete="off"></label>
    <label>Merge deliveries into the branch <input name="integrate" value="${last == null ? null : last.integrate()}" placeholder="None" autocomplete="off"></label>
  </div>
  <div class="limits">
    <label>At once <input name="atOnce" value="${limits.atOnce()}" inputmode="numeric"></label>
    <label>Tries a task <input name="perTask" value="${limits.perTask()}" inputmode="numeric"></label>
    <label>Minutes each <input name="minutes" value="${limits.minutes()}" inputmode="numeric"></label>
    <label>Attempts in all <input name="total" value="${limits.total()}" inputmode="numeric"></label>
    <label>Spend, in USD <input name="spendUsd" value="${limits.spendUsd() == null ? "" : limits.spendUsd().toString()}" placeholder="No cap" inputmode="decimal"></label>
  </div>
  <div><button class="primary">Launch</button></div>
`)
