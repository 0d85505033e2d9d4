"""Makes an IFC file of a given size: storeys of walls that each have a window in an opening, and properties."""
from pathlib import Path

START = """ISO-10303-21;
HEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(('IFC4'));ENDSEC;
DATA;
#1=IFCPROJECT('project',$,'Blocks',$,$,$,$,(#2),#5);
#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#3,$);
#3=IFCAXIS2PLACEMENT3D(#4,$,$);
#4=IFCCARTESIANPOINT((0.,0.,0.));
#5=IFCUNITASSIGNMENT((#6));
#6=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#7=IFCDIRECTION((0.,0.,1.));
"""


class Entities:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.bytes = 0

    def add(self, text: str) -> str:
        """Gives the reference to it. An @ stands for its GlobalId."""
        number = len(self.lines) + 10
        self.lines.append(f"#{number}=" + text.replace("@", f"'{number:022}',$") + ";\n")
        self.bytes += len(self.lines[-1])
        return f"#{number}"

    def placement(self, x: float, y: float, z: float) -> str:
        point = self.add(f"IFCCARTESIANPOINT(({x:.3f},{y:.3f},{z:.3f}))")
        return self.add(f"IFCLOCALPLACEMENT($,{self.add(f'IFCAXIS2PLACEMENT3D({point},$,$)')})")

    def block(self, kind: str, place: tuple[float, float, float], size: tuple[float, float, float]) -> str:
        profile = self.add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{size[0]:.3f},{size[1]:.3f})")
        solid = self.add(f"IFCEXTRUDEDAREASOLID({profile},#3,#7,{size[2]:.3f})")
        body = self.add(f"IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',({solid}))")
        shape = self.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({body}))")
        return self.add(f"IFC{kind.upper()}(@,'{kind}',$,$,{self.placement(*place)},{shape},$,$)")

    def wall(self, x: float, y: float, z: float) -> list[str]:
        wall = self.block("Wall", (x, y, z), (4, 0.3, 3))
        self.add(f"IFCRELVOIDSELEMENT(@,$,$,{wall},{self.block('OpeningElement', (x, y, z + 1), (1.5, 0.5, 1.2))})")
        values = ",".join(self.add(f"IFCPROPERTYSINGLEVALUE('Figure {n}',$,IFCREAL({x + n}),$)") for n in range(12))
        figures = self.add(f"IFCPROPERTYSET(@,'Figures',$,({values}))")
        self.add(f"IFCRELDEFINESBYPROPERTIES(@,$,$,({wall}),{figures})")
        return [wall, self.block("Window", (x, y, z + 1), (1.5, 0.05, 1.2))]


def building(folder: Path, megabytes: int) -> Path:
    """The file is made once."""
    file = folder / f"{megabytes}.ifc"
    entities = Entities()
    level = 0.0
    while not file.exists() and entities.bytes < megabytes * 1e6:
        storey = entities.add(f"IFCBUILDINGSTOREY(@,'At {level} m',$,$,{entities.placement(0, 0, level)},$,$,$,{level})")
        parts = [part for n in range(400) for part in entities.wall(n % 20 * 4.0, n // 20 * 5.0, level)]
        entities.add(f"IFCRELCONTAINEDINSPATIALSTRUCTURE(@,$,$,({','.join(parts)}),{storey})")
        level += 3
    if entities.lines:
        file.write_text(START + "".join(entities.lines) + "ENDSEC;\nEND-ISO-10303-21;\n")
    return file
