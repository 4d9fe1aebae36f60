// Show that a restore is under way, since it can take a while, and let it be sent only once.

document.getElementById('restore')?.addEventListener('submit', (event) => {
  const button = event.target.querySelector('[type=submit]');
  button.disabled = true;
  button.textContent = 'Restoring…';
});
