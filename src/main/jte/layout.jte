@import dev.ropewalk.inspector.Frame
@param Frame f
@param String page
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyEnabled":false,"attributesToSettle":[],"disableInheritance":true}'>
  <title>${f.title()} · Ropewalk</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/inspector.css">
  <link rel="stylesheet" href="/assets/evals.css">
  <link rel="stylesheet" href="/assets/teams.css">
  <script defer src="/assets/htmx.js"></script>
  <script defer src="/assets/inspector.js"></script>
</head>
@if(f.self() == null)
<body class="alone">
  <main>
    <p class="brand"><img src="/assets/icon.svg" alt="" width="22" height="22">Ropewalk</p>
    $unsafe{page}
  </main>
</body>
@else
<body>
  <a class="skip" href="#main">Skip to the content</a>
  <nav aria-label="Main">
    <a class="brand" href="/projects" title="All projects"><img src="/assets/icon.svg" alt="" width="20" height="20"><span>${f.project() == null ? "Ropewalk" : f.project().name()}</span></a>
    @for(var group : f.navigation())
      <ul>
        @for(var entry : group)
          <li><a href="${f.url(entry.path())}" aria-current="${entry.path().equals(f.section()) ? "page" : null}">${entry.name()}</a></li>
        @endfor
      </ul>
    @endfor
    <ul class="foot">
      <li><a href="/projects" aria-current="${f.section().equals("/projects") ? "page" : null}">Projects</a></li>
      <li><a href="/docs" aria-current="${f.section().equals("/docs") ? "page" : null}">Manual</a></li>
      <li>
        <form method="post" action="/signout">
          <input type="hidden" name="csrf" value="${f.csrf()}">
          <button>Sign out <span class="muted">(${f.self().member().name()})</span></button>
        </form>
      </li>
    </ul>
  </nav>
  <main id="main" tabindex="-1" data-follows="${f.follows()}" data-changes="${f.url("/changes")}">
    $unsafe{page}
  </main>
  <dialog id="shown-once" aria-label="Shown once"></dialog>
  <div id="toast" role="status"></div>
</body>
@endif
</html>
