// Keeps the screen current by reloading it, in a browser that cannot run the other scripts or open their stream.
// Such a browser must be able to read this file, so it keeps to the JavaScript of 2009.

(function() {
  var EVERY = 3000;
  // How many times running the server has answered while the page was not live.
  var misses = 0;

  function isLive() {
    return /\blive\b/.test(document.getElementById("connection").className);
  }

  function check() {
    if (isLive()) {
      misses = 0;
      return;
    }
    var request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.timeout = EVERY;
    request.onload = function() {
      // A reload while the server is away would end on the browser's own error page, for good.
      if (request.status >= 500 || isLive()) return;
      misses += 1;
      var shown = document.getElementById("page").getAttribute("data-version");
      var isCurrent = request.responseText.indexOf('data-version="' + shown + '"') >= 0;
      // After one miss, the stream may be about to come back.
      if (misses > 1 && !isCurrent) location.reload();
    };
    request.send();
  }

  setInterval(check, EVERY);
})();
