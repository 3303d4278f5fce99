from django.contrib import admin


class OrganiserSite(admin.AdminSite):
    site_header = site_title = "Quizsite"
