from django.utils.deprecation import MiddlewareMixin


class NewcomerMiddleware(MiddlewareMixin):
    pass
