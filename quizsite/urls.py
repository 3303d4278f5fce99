from django.urls import include, path

urlpatterns = [path("", include("quizzes.views.urls"))]
