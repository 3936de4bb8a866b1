"""Heroes from their players' own PDFs, shown before they are stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import Request, gm_seat, seat
from campaign.models import Campaign, Member
from characters.access import controlled_character
from characters.forms.pdfs import PreviewForm
from characters.models import Character
from characters.pdfs.previews import HeroPreview, from_signed, signed
from characters.pdfs.reading import LARGEST_PDF, require_a_reader
from engine.fields import Field
from engine.refusal import Refusal
from engine.text.words import counted, folded
from web.live.receipts import saves_last, saving

MOST_PDFS = 12


@dataclass(frozen=True, kw_only=True)
class PdfPage:
    """The page that asks for PDFs, and then shows what they give."""

    request: Request
    campaign: Campaign
    viewer: Member | None
    title: str
    submit: str
    # Where the files are sent, and where the preview is.
    address: str
    store_address: str
    most: int = 1
    # What the preview also asks for.
    asks: Sequence[Field] = ()

    def preview(self, find_hero: Callable[[str], Character | None] = lambda name: None) -> HttpResponse:
        """A file that cannot be read is left out, and does not hold up the others."""
        files = self.request.FILES.getlist("pdfs")
        try:
            require_a_reader(self.campaign.ruleset)
            if self.request.method == "POST" and not files:
                raise Refusal("Choose a PDF first.")
            if len(files) > self.most:
                raise Refusal(f"Choose at most {counted(self.most, 'PDF')} at a time.")
        except Refusal as refusal:
            return self.show(errors=[str(refusal)])
        previews: dict[str, HeroPreview] = {}
        errors = []
        for file in files:
            try:
                preview = HeroPreview.of_file(file, self.campaign, find_hero)
                if previews.setdefault(folded(preview.name), preview) is not preview:
                    raise Refusal(f"An earlier file is {preview.name}'s too.")
            except Refusal as refusal:
                errors.append(f"{file.name}: {refusal}")
        return self.show(PreviewForm(self.request, list(previews.values()), *self.asks), errors)

    def store(
        self, save: Callable[[PreviewForm], HttpResponse], fits: Callable[[list[HeroPreview]], bool] = bool
    ) -> HttpResponse:
        """`fits` tells whether the preview that came back is one that this page could have shown."""
        try:
            previews = from_signed(self.request.POST.get("understood", ""), self.campaign)
            if not 0 < len(previews) <= self.most or not fits(previews):
                raise Refusal("That preview is from another page. Choose the PDF again.")
            form = PreviewForm(self.request, previews, *self.asks)
            if form.should_save():
                with form.showing_refusals():
                    return save(form)
            return self.show(form)
        except Refusal as refusal:
            return self.show(errors=[str(refusal)])

    def show(self, form: PreviewForm | None = None, errors: Sequence[str] = ()) -> HttpResponse:
        previews = form.previews if form else []
        context = {
            "page": self,
            "viewer": self.viewer,
            "title": self.title,
            "form": form,
            "errors": errors,
            "understood": signed(previews, self.campaign) if previews else "",
            "megabytes": LARGEST_PDF // 10**6,
        }
        failed = self.request.method == "POST" and (not previews or (form and form.errors))
        return render(self.request, "characters/pdfs/page.html", context, status=422 if failed else 200)


@saves_last
def preview(request: Request, campaign_id: int) -> HttpResponse:
    page = _gms_page(request, gm_seat(request, campaign_id))

    def find_hero(name: str) -> Character | None:
        heroes = (each for each in page.campaign.characters.roster() if each.is_hero)
        # A player can have picked the name of a hero who is hidden from them.
        named = [each for each in heroes if folded(each.name) == folded(name)]
        return min(named, key=lambda each: each.hidden, default=None)

    return page.preview(find_hero)


@saves_last
@require_POST
def store(request: Request, campaign_id: int) -> HttpResponse:
    viewer = gm_seat(request, campaign_id)
    return _gms_page(request, viewer).store(lambda form: _save(request, form, viewer, viewer.campaign))


@saves_last
def preview_newer(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    hero = _controlled_hero(viewer, character_id)
    return _heros_page(request, viewer, hero).preview(lambda name: hero)


@saves_last
@require_POST
def store_newer(request: Request, campaign_id: int, character_id: int) -> HttpResponse:
    viewer = seat(request, campaign_id)
    hero = _controlled_hero(viewer, character_id)
    return _heros_page(request, viewer, hero).store(
        lambda form: _save(request, form, viewer, hero), fits=lambda previews: previews[0].hero == hero
    )


def _save(request: Request, form: PreviewForm, viewer: Member, leads_to: Campaign | Character) -> HttpResponse:
    with saving(request, leads_to=leads_to.get_absolute_url()):
        form.save(by=viewer)
    return redirect(leads_to)


def _controlled_hero(viewer: Member, character_id: int) -> Character:
    character = controlled_character(viewer, character_id)
    if not character.is_hero:
        raise Http404
    return character


def _gms_page(request: Request, viewer: Member) -> PdfPage:
    return PdfPage(
        request=request,
        campaign=viewer.campaign,
        viewer=viewer,
        title="Heroes from PDFs",
        submit="Import",
        address=reverse("import-pdfs", args=[viewer.campaign_id]),
        store_address=reverse("store-pdfs", args=[viewer.campaign_id]),
        most=MOST_PDFS,
    )


def _heros_page(request: Request, viewer: Member, hero: Character) -> PdfPage:
    return PdfPage(
        request=request,
        campaign=viewer.campaign,
        viewer=viewer,
        title=f"Update {hero} from a PDF",
        submit=f"Update {hero}",
        address=reverse("newer-pdf", args=[viewer.campaign_id, hero.pk]),
        store_address=reverse("store-newer-pdf", args=[viewer.campaign_id, hero.pk]),
    )
