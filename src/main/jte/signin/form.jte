@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.SigninPages
@param Frame f
@param SigninPages.Form page
<h1>Sign in</h1>
@if(page.refusal() != null)@template.parts.refusal(f, page.refusal())@endif
@if(page.email() != null)
  <form method="post" action="/signin" class="stack">
    <p>If ${page.email()} belongs to a member, a code is on its way there.</p>
    <input type="hidden" name="email" value="${page.email()}">
    <label>Code <input name="code" inputmode="numeric" autocomplete="one-time-code" required autofocus></label>
    <button class="primary">Sign in</button>
    <a href="/signin">Ask for a new code</a>
  </form>
@else
  @if(page.sendsCodes())
    <form method="post" action="/signin" class="stack">
      <label>E-mail address <input name="email" type="email" autocomplete="email" required autofocus></label>
      <button class="primary">Send a code</button>
    </form>
  @endif
  <p class="muted">${page.sendsCodes() ? "Or open" : "Open"} a sign-in link in this browser. <code>ropewalk open</code> makes one, and so can an admin under Members.</p>
@endif
