from django.utils.deprecation import MiddlewareMixin


class ActionMiddleware(MiddlewareMixin):
    pass
