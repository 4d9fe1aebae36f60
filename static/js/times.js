// Rewrite each <time> in this device's format, such as 21:05 or 9:05 pm, to match the clock.
const style = new Intl.DateTimeFormat([], { hour: 'numeric', minute: '2-digit', timeZone: 'UTC' });

function rewrite() {
  for (const time of document.querySelectorAll('time')) {
    time.textContent = style.format(new Date(`2000-01-01T${time.dateTime}Z`)).toLowerCase();
  }
}

document.addEventListener('redrawn', rewrite);
rewrite();
