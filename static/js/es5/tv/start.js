/* Count down to a planned night's start. Reaching it starts nothing. */
var start = (function () {
  'use strict';
  var COUNTED_MS = 24 * 60 * 60 * 1000;
  var WALL_CLOCK = { utcOffsets: [[0, 0]] };

  /* Return what to show: a heading, a large figure, a line under it, and all that in one line. */
  function read(plan, now) {
    if (plan.at === null) return { heading: 'Coming up', figure: plan.date, below: plan.weekday, line: plan.day };
    var time = clock.timeOfDay(WALL_CLOCK, plan.wall);
    var left = clock.countdown(plan.at - now);
    if (plan.at - now > COUNTED_MS) {
      return { heading: 'Coming up', figure: plan.date, below: plan.weekday + ' at ' + time, line: plan.day + ' at ' + time };
    }
    if (plan.at <= now) return { heading: 'Starting', figure: 'soon', below: 'Planned for ' + time, line: 'Starting soon' };
    return { heading: 'Starts in', figure: left, below: 'At ' + time, line: 'Starts in ' + left };
  }

  /* Fill in the scene's countdown, and return its one line for the header. */
  function paint(snapshot, now) {
    if (!snapshot.start) return '';
    var reading = read(snapshot.start, now);
    page.all('[data-start]').forEach(function (element) {
      clock.write(element, reading[element.getAttribute('data-start')]);
    });
    return page.all('.page:not([hidden]) [data-start]').length ? '' : reading.line;
  }

  return { paint: paint };
})();
