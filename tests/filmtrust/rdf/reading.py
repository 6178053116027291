from rdflib import Graph, URIRef

SITE = "http://testserver"


def fetch(client, url, **headers):
    response = client.get(url, headers=headers)
    assert response.status_code == 200
    return Graph().parse(data=response.content, format=response["Content-Type"].split(";")[0])


def person(name):
    return URIRef(f"{SITE}/members/{name}/#me")
