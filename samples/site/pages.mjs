const escapeHtml = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const layout = (title, content) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/style.css">
<header><a href="/">Porthole sample site</a></header>
<main>${content}</main>
</html>`;

export function homePage(user) {
  const content = user
    ? `<h1>Welcome aboard</h1>
       <p id="status">Signed in as <strong>${escapeHtml(user)}</strong>.</p>
       <form method="post" action="/logout"><button>Sign out</button></form>`
    : `<h1>Your browser is running</h1>
       <p id="status">You are not signed in.</p>
       <a class="button" href="/login">Sign in</a>`;
  return layout('Porthole sample site', content);
}

export const loginPage = (user = '', error = '') =>
  layout(
    'Sign in',
    `<h1>Sign in</h1>
     ${error && `<p role="alert">${error}</p>`}
     <form method="post" action="/login">
       <label for="user">User</label>
       <input id="user" name="user" value="${escapeHtml(user)}" autocomplete="username" maxlength="64" required>
       <label for="password">Password</label>
       <input id="password" name="password" type="password" autocomplete="current-password" required>
       <button>Sign in</button>
     </form>`,
  );

export const codePage = (error = '') =>
  layout(
    'Your code',
    `<h1>Your code</h1>
     ${error && `<p role="alert">${error}</p>`}
     <form method="post" action="/code">
       <label for="code">The six digits from your authenticator</label>
       <input id="code" name="code" autocomplete="one-time-code" inputmode="numeric" maxlength="6" required>
       <button>Continue</button>
     </form>`,
  );

// A login as a single-page app holds it. The page reads its storage once, as it loads.
export const appPage = (user = '') =>
  layout(
    'Your login',
    `<h1>Your login</h1>
     <p>Session cookie: <strong id="cookie">${escapeHtml(user) || 'nobody'}</strong></p>
     <p>localStorage: <strong id="local"></strong></p>
     <p>IndexedDB: <strong id="indexed"></strong></p>
     ${user ? '<button id="keep">Keep it in storage too</button>' : '<a class="button" href="/login">Sign in</a>'}
     <script type="module">
       const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
       const opening = indexedDB.open('app');
       opening.onupgradeneeded = () => opening.result.createObjectStore('login');
       const database = await done(opening);
       const show = async () => {
         const kept = await done(database.transaction('login').objectStore('login').get('current'));
         document.querySelector('#local').textContent = localStorage.getItem('user') ?? 'nobody';
         document.querySelector('#indexed').textContent = kept?.user ?? 'nobody';
       };
       document.querySelector('#keep')?.addEventListener('click', () => {
         const user = document.querySelector('#cookie').textContent;
         localStorage.setItem('user', user);
         database.transaction('login', 'readwrite').objectStore('login').put({ user }, 'current');
         show();
       });
       show();
     </script>`,
  );

export const problemPage = (title) =>
  layout(title, `<h1>${title}</h1><a class="button" href="/">Back to the start</a>`);
