"""Serves static files from where they are installed, compressed in memory, so that a start writes none to disk."""

import gzip
from functools import lru_cache

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from servestatic.middleware import ServeStaticMiddleware  # type: ignore[import-untyped]

_compressed = lru_cache(maxsize=256)(gzip.compress)


class CompressedStaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await super().__call__(request)
        if not isinstance(response, FileResponse) or not request.path.startswith(self.static_prefix):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        is_whole_file = request.method == "GET" and response.status_code == 200
        if not is_whole_file or "gzip" not in request.headers.get("Accept-Encoding", ""):
            return response
        content = _compressed(b"".join([chunk async for chunk in response]))
        headers = {**response.headers, "Content-Encoding": "gzip", "Content-Length": str(len(content))}
        # The ETag does its job, and a page asks for some fifty files.
        headers.pop("Last-Modified", None)
        return HttpResponse(content, headers=headers)
